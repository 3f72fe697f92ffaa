import { DroidDeckError } from '@droiddeck/core'
import { verbatim } from '@droiddeck/messages'

/** Only a terminal shows these, so they have no translation. */
export function usageError(text: string): DroidDeckError {
  return new DroidDeckError('ARGS_INVALID', verbatim(text))
}
