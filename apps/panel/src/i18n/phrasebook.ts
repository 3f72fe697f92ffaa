// The backend writes English, which agents read and the store keeps. A phrasebook recognises it again, so that what was
// stored in any release reads in the viewer's language. What it does not recognise stays as it is.

/**
 * English, without its full stop, and its translation. In the English, `{}` is a word, `{#}` a number, `{*}` any text, and
 * `{~}` a phrase that is translated in turn. In the translation they are `{1}`, `{2}` and so on.
 */
export type Phrases = Record<string, string>

export interface BackendPhrases {
  punctuation: Record<'.' | (typeof JOINTS)[number], string>
  /** Errors, findings and advice, one sentence or clause each. */
  sentences: Phrases
  /** Summaries of calls. They quote commands and paths, so no sentence is looked for inside one. */
  operations: Phrases
  /** The rows of an approval request. */
  labels: Phrases
  /** By label. A row that is not here holds what the agent gave, and is shown letter for letter. */
  values: Record<string, Phrases>
}

interface Pattern {
  start: string
  end: string
  /** With a slot that takes any text. */
  endsOpen: boolean
  slots: string[]
  shortest: RegExp
  longest: RegExp
  translation: string
}

/** Matching backtracks, and a device or an agent chooses part of the text. */
const MAX_CHARS = 1000
const SLOT = /(\{[#*~]?\})/
const SLOT_PATTERNS: Record<string, string> = { '{}': '\\S+', '{#}': '[-\\d.,]+', '{*}': '.+', '{~}': '.+' }
/** Between clauses that the backend puts together: a field and its fault, or a failure and its cause. */
const JOINTS = ['; ', ': '] as const

function compile(phrases: Phrases): Pattern[] {
  // Words at the start say most, since a slot there would take any text before the rest.
  const weight = (english: string): number => english.split(SLOT).join('').length + (english[0] === '{' ? 0 : MAX_CHARS)
  return Object.entries(phrases)
    .sort(([a], [b]) => weight(b) - weight(a))
    .map(([english, translation]) => {
      const parts = english.split(SLOT)
      const source = (lazy: string): string =>
        parts.map((part, at) => (at % 2 ? `(${SLOT_PATTERNS[part]}${lazy})` : part.replace(/\W/g, '\\$&'))).join('')
      return {
        ...{ start: parts[0] ?? '', end: parts.at(-1) ?? '', slots: parts.filter((_, at) => at % 2), translation },
        endsOpen: /\{[*~]\}$/.test(english),
        ...{ shortest: new RegExp(`^${source('?')}$`, 's'), longest: new RegExp(`^${source('')}$`, 's') },
      }
    })
}

export class Phrasebook {
  readonly #phrases: BackendPhrases
  readonly #sentences: Pattern[]
  readonly #operations: Pattern[]
  readonly #values: Map<string, Pattern[]>

  constructor(phrases: BackendPhrases) {
    this.#phrases = phrases
    this.#sentences = compile(phrases.sentences)
    this.#operations = compile(phrases.operations)
    this.#values = new Map(Object.entries(phrases.values).map(([label, values]) => [label, compile(values)]))
  }

  message(english: string): string {
    const stop = this.#phrases.punctuation['.']
    const translate = (sentence: string): string => {
      const translated = sentence.length > MAX_CHARS ? null : this.#clauses(sentence.replace(/\.$/, ''))
      return translated === null ? sentence : translated + (sentence.endsWith('.') ? stop : '')
    }
    const joined = (text: string, next: string): string => text + (text.endsWith(stop) ? '' : ' ') + next
    return english.replace(/.+/g, (line) => this.#sentencesOf(line).map(translate).reduce(joined))
  }

  operation(english: string): string {
    return this.#match(this.#operations, english) ?? english
  }

  label(english: string): string {
    return this.#phrases.labels[english] ?? english
  }

  value(label: string, english: string): string {
    return this.#match(this.#values.get(label) ?? [], english) ?? english
  }

  /** A path or a quotation may have ". " in it, so that parts sentences only where one of ours ends or starts. */
  #sentencesOf(line: string): string[] {
    const isStart = (text: string): boolean => this.#sentences.some(({ start }) => start && text.startsWith(start))
    const isEnd = (text: string): boolean =>
      text.length <= MAX_CHARS &&
      [text, text.split(': ').at(-1) ?? ''].some((clause) =>
        this.#sentences.some(({ endsOpen, shortest }) => !endsOpen && shortest.test(clause)),
      )
    const sentences: string[] = []
    for (const piece of line.split(/(?<=[^\s.]\.) /)) {
      const last = sentences.at(-1)
      sentences.push(!last || isStart(piece) || isEnd(last.slice(0, -1)) ? piece : `${sentences.pop()} ${piece}`)
    }
    return sentences
  }

  #clauses(english: string): string | null {
    const whole = this.#match(this.#sentences, english)
    const joint = JOINTS.find((one) => english.includes(one))
    if (whole !== null || !joint) return whole
    const at = english.indexOf(joint)
    const [before, after] = [english.slice(0, at), english.slice(at + joint.length)]
    const [first, rest] = [this.#clauses(before), this.#clauses(after)]
    return (first ?? rest) === null ? null : (first ?? before) + this.#phrases.punctuation[joint] + (rest ?? after)
  }

  #match(patterns: readonly Pattern[], english: string): string | null {
    for (const { start, end, slots, shortest, longest, translation } of patterns) {
      if (!english.startsWith(start) || !english.endsWith(end)) continue
      const values = slots.length < 2 || english.length <= MAX_CHARS ? shortest.exec(english) : null
      // A slot at the start must not swallow the clause before its own.
      if (!values || (start === '' && values[1]?.includes(': '))) continue
      // As when a path has " to " in it. A guess could swap what is copied with where it goes.
      if (longest.exec(english)?.some((value, at) => value !== values[at])) return null
      return translation.replace(/\{(\d)\}/g, (_, number: string) => {
        const value = values[Number(number)] ?? ''
        return (slots[Number(number) - 1] === '{~}' ? this.#clauses(value) : null) ?? value
      })
    }
    return null
  }
}
