/** What a person reads. A string is shown as it is in every language: Android's words, a path, a note, an earlier release's English. */
export type Text = Message | string

export type Params = Readonly<Record<string, Text | number | readonly Text[]>>

/**
 * Something that DroidDeck says. The panel renders `id` and `params` in the viewer's language. As a string or as JSON it
 * is its English, which is what agents and programs get.
 */
export class Message {
  readonly id: string
  readonly params: Params
  readonly english: string

  constructor(id: string, params: Params, english: string) {
    this.id = id
    this.params = params
    this.english = english
  }

  toString(): string {
    return this.english
  }

  toJSON(): string {
    return this.english
  }
}

/** For where a message is required, and the words are someone else's or are never shown in the panel. */
export function verbatim(text: Text): Message {
  return text instanceof Message ? text : new Message('verbatim', { text }, text)
}

/** Changes the English and every string among the parameters, as to redact or shorten them. */
export function mapStrings<Given extends Text>(text: Given, change: (text: string) => string): Given
export function mapStrings(text: Text, change: (text: string) => string): Text {
  if (typeof text === 'string') return change(text)
  const params = Object.entries(text.params).map(([name, value]) => {
    if (typeof value === 'number') return [name, value]
    if (typeof value === 'string' || value instanceof Message) return [name, mapStrings(value, change)]
    return [name, value.map((item) => mapStrings(item, change))]
  })
  return new Message(text.id, Object.fromEntries(params), change(text.english))
}
