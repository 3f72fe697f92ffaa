const HINTS = 1024

/** A column of few distinct values, so that a filter judges each value once and not once per row. */
export class Dictionary<Value> {
  readonly values: Value[] = []
  readonly slots: Uint16Array
  readonly #slotOf = new Map<Value, number>()
  /** The slot last used for each hint. Trying it first saves most lookups in the map. */
  readonly #likelySlots = new Uint16Array(HINTS)

  constructor(slots: Uint16Array) {
    this.slots = slots
  }

  /** `hint` is any integer that is the same for the same value. */
  set(row: number, value: Value, hint: number): void {
    let slot = this.#likelySlots[hint & (HINTS - 1)] ?? 0
    if (slot >= this.values.length || this.values[slot] !== value) {
      slot = this.#slotOf.get(value) ?? this.values.push(value) - 1
      this.#slotOf.set(value, slot)
      this.#likelySlots[hint & (HINTS - 1)] = slot
    }
    this.slots[row] = slot
  }

  /** Only for a row that was set. */
  get(row: number): Value {
    return this.values[this.slots[row] ?? 0] as Value
  }
}
