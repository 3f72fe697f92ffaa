import { type Message, sentences, verbatim, WordedError } from '@droiddeck/messages'
import { messages } from './messages.ts'
import type { Failure } from './protocol.ts'

export type FridaErrorCode =
  | 'FRIDA_UNAVAILABLE'
  | 'FRIDA_SERVER_UNAVAILABLE'
  | 'FRIDA_VERSION_MISMATCH'
  | 'FRIDA_UNAUTHORIZED'
  | 'FRIDA_FAILED'
  | 'SCRIPT_FAILED'
  | 'HANDLE_ENDED'
  | 'DEVICE_NOT_FOUND'
  | 'MULTIPLE_DEVICES'
  | 'PROCESS_NOT_RUNNING'
  | 'LIMIT_EXCEEDED'

export class FridaError extends WordedError {
  readonly code: FridaErrorCode

  constructor(code: FridaErrorCode, wording: Message) {
    super(wording)
    this.name = 'FridaError'
    this.code = code
  }
}

export const startServerAdvice = (version: string): Message => messages.startServer({ version })

/**
 * Frida's errors have no codes, so they go by their texts, in which the bindings differ a little. Frida's words are
 * quoted only through `hide`, so that a secret is in neither a message's English nor its parameters.
 */
export function diagnose(
  { kind, message }: Failure,
  version: string,
  hide: (text: string) => string,
  maxResultBytes: number,
): FridaError {
  if (kind === 'too-large')
    return new FridaError('LIMIT_EXCEEDED', messages.resultTooLarge({ bytes: message, limit: maxResultBytes }))
  if (kind === 'too-deep') return new FridaError('SCRIPT_FAILED', messages.resultTooDeep({ limit: message }))
  // Some errors that come through frida-server have their D-Bus name first.
  const text = kind === 'frida' ? message.replace(/^GDBus\.Error:[\w.]+: /i, '') : message
  const reason = hide(text)
  if (kind === 'script' || /^script\(line \d+\)/i.test(text)) return new FridaError('SCRIPT_FAILED', verbatim(reason))
  if (kind === 'ambiguous') return new FridaError('MULTIPLE_DEVICES', messages.severalDevices())
  if (/major versions match/i.test(text))
    return new FridaError('FRIDA_VERSION_MISMATCH', messages.versionMismatch({ version }))
  if (/unable to connect to remote frida-server|need gadget to attach/i.test(text))
    return new FridaError('FRIDA_SERVER_UNAVAILABLE', sentences(messages.noServer(), startServerAdvice(version)))
  if (/^not found$|connection reset by peer/i.test(text))
    return new FridaError('FRIDA_SERVER_UNAVAILABLE', messages.notServer())
  if (/authentication (required|not expected)|incorrect token/i.test(text))
    return new FridaError('FRIDA_UNAUTHORIZED', messages.serverRefused({ reason }))
  if (/^device (not found|is gone)/i.test(text)) return new FridaError('DEVICE_NOT_FOUND', messages.deviceNotSeen())
  if (/unable to find process|^process not found/i.test(text))
    return new FridaError('PROCESS_NOT_RUNNING', verbatim(`${reason}.`))
  if (/script (is|has been) destroyed|session is gone|the connection is closed/i.test(text))
    return new FridaError('HANDLE_ENDED', verbatim(`${reason}.`))
  return new FridaError('FRIDA_FAILED', messages.fridaSaid({ reason }))
}
