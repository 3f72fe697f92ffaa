import type { Gesture } from './gestures.ts'

const KEPT = 50
const MAX_RUN_CHARS = 1000
const PAUSE_MS = 5000
/** Anything shorter is in too many labels by chance. */
const MIN_CHARS = 3

interface Typed {
  text: string
  mark: string
  /** Labels that were there before it was typed, and so do not repeat it. */
  innocent: ReadonlySet<string>
}

/** An app may group digits, as in a card's number. */
function patternOf(text: string): string {
  return text
    .replace(/[^\w\s]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/(?<=\d)(?=\d)/g, '[\\s-]?')
}

/** What was lately typed on a device, so that it can be taken out where an app repeats it. It is never stored. */
export class TypedTexts {
  #texts: Typed[] = []
  #count = 0
  /** What a person is typing key by key. */
  #run = ''
  #typedAt = 0

  /** Gives what stands for it, if anything does. Tab and Enter lead to other fields, so each part counts by itself. */
  add(typed: string, labelsBefore: readonly string[] = []): string | null {
    const parts = typed
      .split(/[\t\n]/)
      .map((part) => part.trim())
      .filter((part) => part.length >= MIN_CHARS)
    if (!parts[0]) return null
    const mark = this.#texts.find(({ text }) => text === parts[0])?.mark ?? `⟨typed ${++this.#count}⟩`
    const fresh = parts.filter((part) => !this.#texts.some(({ text }) => text === part))
    const innocent = new Set(labelsBefore)
    this.#texts = [...this.#texts, ...fresh.map((text) => ({ text, mark, innocent }))].slice(-KEPT)
    return mark
  }

  /** For each of a person's gestures in the panel. Any but a character or a backspace ends a text. Says whether it goes on with one. */
  follow(gesture: Gesture): boolean {
    const wasTyping = this.#run !== '' && performance.now() - this.#typedAt < PAUSE_MS
    this.#typedAt = performance.now()
    if (gesture.action === 'text') this.#run = (this.#run + gesture.text).slice(-MAX_RUN_CHARS)
    else if (gesture.action === 'key' && gesture.key === 'DEL') this.#run = this.#run.slice(0, -1)
    else {
      this.add(this.#run)
      this.#run = ''
      return false
    }
    return wasTyping
  }

  conceal(label: string): string {
    const run = this.#run.trim()
    const all = [...this.#texts.filter(({ innocent }) => !innocent.has(label)), { text: run, mark: '⟨typed⟩' }]
    const longestFirst = all
      .filter(({ text }) => text.length >= MIN_CHARS)
      .sort((a, b) => b.text.length - a.text.length)
    if (!longestFirst[0]) return label
    const groups = longestFirst.map(({ text }) => `(${patternOf(text)})`)
    const pattern = new RegExp(`(?<![a-z\\d])(?:${groups.join('|')})(?![a-z\\d])`, 'gi')
    return label.replace(pattern, (_, ...found) => longestFirst[found.findIndex(Boolean)]?.mark ?? '')
  }
}
