// Runs a program of re2js over UTF-8, as a DFA whose states are made when they are first reached. So it takes linear
// time as re2js does, and needs no strings.
import { ANY_CONTEXT, assertionsOf, Context, type Instruction, type Program, reach, readsRune } from './program.ts'

/** A state is its row's offset in the table. These two end a run. */
const MATCHED = -1
const FAILED = -2
const NOT_MADE = 0

/** The column for the end of the text, and one that is never filled, which sends a byte outside ASCII to be decoded. */
const END = 0
const WIDE = 1
const SPARE_COLUMNS = 4
/** When the table is full, all states are forgotten. */
const MAX_CELLS = 256 * 1024
const MAX_STATES = 4096
const REPLACEMENT = 0xfffd

/** The kinds of character that assertions tell apart. */
const Kind = { edge: 0, lineBreak: 1, word: 2, other: 3 }

function kindOf(rune: number): number {
  if (rune === 0x0a) return Kind.lineBreak
  return rune < 0x80 && /\w/.test(String.fromCharCode(rune)) ? Kind.word : Kind.other
}

function contextBetween(before: number, after: number): number {
  let context = (before === Kind.word) === (after === Kind.word) ? Context.noWordBoundary : Context.wordBoundary
  if (before === Kind.edge) context |= Context.textStart
  if (before <= Kind.lineBreak) context |= Context.lineStart
  if (after === Kind.edge) context |= Context.textEnd
  if (after <= Kind.lineBreak) context |= Context.lineEnd
  return context
}

/** A character and, in the three lowest bits, its length. Damage is cut into U+FFFD where TextDecoder cuts it. */
function decode(bytes: Uint8Array, at: number, end: number): number {
  const lead = bytes[at] ?? 0
  if (lead < 0xc2 || lead > 0xf4) return (REPLACEMENT << 3) | 1
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4
  let rune = lead & (0xff >> (length + 1))
  let lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80
  let highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf
  for (let index = 1; index < length; index++) {
    const byte = at + index < end ? (bytes[at + index] ?? 0) : 0
    if (byte < lowest || byte > highest) return (REPLACEMENT << 3) | index
    rune = (rune << 6) | (byte & 0x3f)
    lowest = 0x80
    highest = 0xbf
  }
  return (rune << 3) | length
}

/** Characters that the program cannot tell apart share a column. */
interface Column {
  kind: number
  /** 1 for each instruction that takes them. */
  takers: Uint8Array
}

export class Automaton {
  readonly #program: Program
  readonly #hasAssertions: boolean
  readonly #isAnchored: boolean
  readonly #columns: Column[]
  readonly #columnIds = new Map<string, number>()
  readonly #columnOfByte = new Uint16Array(256).fill(WIDE)
  /** By pages of 256 characters. 0 where it is not yet known. */
  readonly #columnOfRune: (Uint32Array | undefined)[] = []
  #width = 0
  #table = new Int32Array(0)
  /** By row: the kind of the last character, and then the instructions to go on from, each as a code unit. */
  #states: string[] = []
  readonly #stateIds = new Map<string, number>()

  constructor(program: Program) {
    this.#program = program
    this.#hasAssertions = assertionsOf(program) !== 0
    const later = reach(program, [program.start], ANY_CONTEXT & ~Context.textStart)
    this.#isAnchored = later.readers.length === 0 && !later.isMatch
    const edge = { kind: Kind.edge, takers: new Uint8Array(program.inst.length) }
    this.#columns = [edge, edge]
    for (let byte = 0; byte < 0x80; byte++) this.#columnOfByte[byte] = this.#classify(byte)
    this.#forgetStates()
  }

  /** The state before a text. */
  get start(): number {
    return this.#width
  }

  /** Reads a piece of a text, which must not end within a character. Only the latest state that it gave is valid. */
  read(from: number, bytes: Uint8Array, start: number, end: number): number {
    const columnOfByte = this.#columnOfByte
    let table = this.#table
    let state = from
    if (state < 0) return state
    for (let at = start; at < end; ) {
      const byte = bytes[at] as number
      const next = table[state + (columnOfByte[byte] as number)] as number
      if (next > 0) {
        state = next
        at++
        continue
      }
      if (next < 0) return next
      const decoded = byte < 0x80 ? (byte << 3) | 1 : decode(bytes, at, end)
      state = this.#next(state, this.#columnOf(decoded >> 3))
      if (state < 0) return state
      table = this.#table
      at += decoded & 7
    }
    return state
  }

  /** Whether a text that ends in this state has a match. */
  accepts(state: number): boolean {
    return (state < 0 ? state : this.#next(state, END)) === MATCHED
  }

  matches(bytes: Uint8Array, start = 0, end = bytes.length): boolean {
    return this.accepts(this.read(this.start, bytes, start, end))
  }

  #columnOf(rune: number): number {
    if (rune < 0x80) return this.#columnOfByte[rune] ?? 0
    const page = this.#columnOfRune[rune >> 8] ?? new Uint32Array(256)
    this.#columnOfRune[rune >> 8] = page
    page[rune & 0xff] ||= this.#classify(rune)
    return page[rune & 0xff] ?? 0
  }

  #classify(rune: number): number {
    const kind = this.#hasAssertions ? kindOf(rune) : Kind.edge
    const takers = Uint8Array.from(this.#program.inst, (each) => Number(readsRune(each) && each.matchRune(rune)))
    const key = String.fromCharCode(kind, ...takers)
    const id = this.#columnIds.get(key) ?? this.#columns.push({ kind, takers }) - 1
    this.#columnIds.set(key, id)
    return id
  }

  #next(state: number, column: number): number {
    const isInTable = column < this.#width
    const known = isInTable ? (this.#table[state + column] ?? NOT_MADE) : NOT_MADE
    if (known !== NOT_MADE) return known
    const next = this.#successor(this.#states[state / this.#width] ?? '', column)
    if (!isInTable || this.#states.length >= Math.min(MAX_STATES, MAX_CELLS / this.#width)) {
      this.#forgetStates()
      return this.#idOf(next)
    }
    const id = this.#idOf(next)
    this.#table[state + column] = id
    return id
  }

  #successor(state: string, column: number): string | number {
    const program = this.#program
    const { kind, takers } = this.#columns[column] as Column
    const pending = [program.start]
    for (let index = 1; index < state.length; index++) pending.push(state.charCodeAt(index))
    const { readers, isMatch } = reach(program, pending, contextBetween(state.charCodeAt(0), kind))
    if (isMatch) return MATCHED
    const next = [kind]
    for (const at of readers) if (takers[at] === 1) next.push((program.inst[at] as Instruction).out)
    return column === END || (this.#isAnchored && next.length === 1) ? FAILED : String.fromCharCode(...next)
  }

  #idOf(state: string | number): number {
    if (typeof state === 'number') return state
    const id = this.#stateIds.get(state) ?? (this.#states.push(state) - 1) * this.#width
    this.#stateIds.set(state, id)
    if (id + this.#width > this.#table.length) {
      const table = new Int32Array(2 * (id + this.#width))
      table.set(this.#table)
      this.#table = table
    }
    return id
  }

  #forgetStates(): void {
    this.#width = this.#columns.length + SPARE_COLUMNS
    this.#table.fill(NOT_MADE)
    this.#stateIds.clear()
    // The first row stays empty, since its offset is NOT_MADE.
    this.#states = ['']
    this.#idOf(String.fromCharCode(Kind.edge))
  }
}
