import { type Message, type Text, verbatim } from './message.ts'

/** An error that can be shown in any language. `message` is its English. */
export class WordedError extends Error {
  readonly wording: Message

  constructor(wording: Text, options?: ErrorOptions) {
    super(String(wording), options)
    this.wording = verbatim(wording)
  }
}

/** What any thrown value says. */
export function wordingOf(error: unknown): Message {
  if (error instanceof WordedError) return error.wording
  return verbatim(error instanceof Error ? error.message : String(error))
}
