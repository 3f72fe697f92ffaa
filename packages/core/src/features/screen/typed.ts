const KEPT = 50
/** Anything shorter is in too many labels by chance. */
const MIN_CHARS = 3

/** What was lately typed on a device, so that it can be taken out where an app repeats it. It is never stored. */
export class TypedTexts {
  #texts: { text: string; mark: string }[] = []
  #count = 0

  /** Gives what stands for it, if anything does. */
  add(typed: string): string | null {
    const text = typed.trim()
    if (text.length < MIN_CHARS) return null
    const mark = this.#texts.find((one) => one.text === text)?.mark ?? `⟨typed ${++this.#count}⟩`
    this.#texts = [...this.#texts.filter((one) => one.text !== text), { text, mark }].slice(-KEPT)
    return mark
  }

  conceal(label: string): string {
    if (this.#texts.length === 0) return label
    const longestFirst = this.#texts.toSorted((a, b) => b.text.length - a.text.length)
    const groups = longestFirst.map(({ text }) => `(${text.replace(/[^\w\s]/g, '\\$&').replace(/\s+/g, '\\s+')})`)
    const pattern = new RegExp(`(?<![a-z\\d])(?:${groups.join('|')})(?![a-z\\d])`, 'gi')
    return label.replace(pattern, (_, ...found) => longestFirst[found.findIndex(Boolean)]?.mark ?? '')
  }
}
