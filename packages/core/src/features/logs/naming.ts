import { QueryError } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'

/** A tool's caller sees no underline, so the message says where the fault is. */
export function naming<T>(field: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof QueryError)) throw error
    const { message, span } = error
    const where = span ? `${field}, at character ${span.start + 1}` : field
    throw new DroidDeckError('ARGS_INVALID', `${where}: ${message}`, { span })
  }
}
