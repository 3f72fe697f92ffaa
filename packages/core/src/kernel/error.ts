import { AdbError, type AdbErrorCode } from '@droiddeck/adb'
import { QueryError, type Span } from '@droiddeck/android'
import { ZodError } from 'zod'

export type ErrorCode =
  | AdbErrorCode
  | `ADB_EXIT_${number}`
  | 'CANCELLED'
  | 'CONFIG_INVALID'
  | 'CURSOR_EXPIRED'
  | 'DEVICE_UNSUPPORTED'
  | 'HANDLE_NOT_FOUND'
  | 'INTERNAL'
  | 'LISTEN_FAILED'
  | 'NO_DEVICES'
  | 'POLICY_DENIED'
  | 'SERVER_LOST'
  | 'STORAGE_FAILED'
  | 'TOOL_NOT_FOUND'

/** The one error that callers see. Its message names the cause and the next step. */
export class DroidDeckError extends Error {
  readonly code: ErrorCode
  /** For a malformed query, the characters at fault. */
  readonly span: Span | null

  constructor(code: ErrorCode, message: string, options: ErrorOptions & { span?: Span | null } = {}) {
    super(message, options)
    this.name = 'DroidDeckError'
    this.code = code
    this.span = options.span ?? null
  }
}

/** One clause for each fault, naming its field. */
export function describeIssues(error: ZodError): string {
  const clauses = error.issues.map((issue) => {
    const field = issue.path.join('.')
    if (issue.code === 'unrecognized_keys') {
      return `unknown key ${issue.keys.map((key) => `"${field ? `${field}.` : ''}${key}"`).join(', ')}`
    }
    const problem = issue.message.replace(/^Invalid input: expected \w+, received undefined$/, 'is required')
    return field ? `${field}: ${problem}` : problem
  })
  return `${clauses.join('; ')}.`
}

export function toDroidDeckError(cause: unknown): DroidDeckError {
  if (cause instanceof DroidDeckError) return cause
  if (cause instanceof AdbError) return new DroidDeckError(cause.code, cause.message, { cause })
  if (cause instanceof ZodError) return new DroidDeckError('ARGS_INVALID', describeIssues(cause), { cause })
  if (cause instanceof QueryError) return new DroidDeckError('ARGS_INVALID', cause.message, { cause, span: cause.span })
  if (cause instanceof Error && cause.name === 'AbortError') {
    // Node's timers and streams wrap the signal's reason in an AbortError of their own.
    return cause.cause ? toDroidDeckError(cause.cause) : new DroidDeckError('CANCELLED', 'The call was cancelled.')
  }
  return new DroidDeckError('INTERNAL', cause instanceof Error ? cause.message : String(cause), { cause })
}
