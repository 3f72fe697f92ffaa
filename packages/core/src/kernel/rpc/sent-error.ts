import type { Span } from '@droiddeck/android'
import { decodeMessages, encodeMessages, type Message, verbatim } from '@droiddeck/messages'
import type { ErrorCode } from '../../error-codes.ts'
import { DroidDeckError, toDroidDeckError } from '../error.ts'

/** An error as plain data. */
export interface SentError {
  code: ErrorCode
  wording: unknown
  span: Span | null
  stack: string | undefined
  isRedirect: boolean
}

/** What was to answer a call has given way to another, so the call is to be made again. */
export class Redirect extends DroidDeckError {
  constructor() {
    super('SERVER_LOST', verbatim('The call is to be made again.'))
  }
}

export function sendError(cause: unknown): SentError {
  const error = toDroidDeckError(cause)
  const { code, wording, span } = error
  const stack = code === 'INTERNAL' && cause instanceof Error ? cause.stack : undefined
  return { code, wording: encodeMessages(wording), span, stack, isRedirect: error instanceof Redirect }
}

export function receiveError({ code, wording, span, stack, isRedirect }: SentError): DroidDeckError {
  if (isRedirect) return new Redirect()
  const error = new DroidDeckError(code, decodeMessages<Message>(wording), { span })
  if (stack) error.stack = stack
  return error
}
