import { type Text, WordedError } from '@droiddeck/messages'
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

  constructor(code: FridaErrorCode, wording: Text) {
    super(wording)
    this.name = 'FridaError'
    this.code = code
  }
}

export const startServerAdvice = (version: string): string =>
  `Start frida-server ${version} on the device, as root. Frida remembers a failure for 5 s.`

/** Frida's errors have no codes, so they go by their texts, in which the bindings differ a little. */
export function diagnose(
  { kind, message: whole }: Failure,
  version: string,
  hide: (text: string) => string,
  maxResultBytes: number,
): FridaError {
  // Some that come through frida-server have their D-Bus name first.
  const said = kind === 'frida' ? whole.replace(/^GDBus\.Error:[\w.]+: /i, '') : whole
  const message = kind === 'too-large' ? said : hide(said)
  const says = (pattern: RegExp): boolean => pattern.test(said)
  if (kind === 'script' || says(/^script\(line \d+\)/i)) return new FridaError('SCRIPT_FAILED', message)
  if (kind === 'too-large')
    return new FridaError(
      'LIMIT_EXCEEDED',
      `The export ran, but its result of ${message} bytes is over the limit of ${maxResultBytes}. Return it in pages.`,
    )
  if (kind === 'ambiguous')
    return new FridaError('MULTIPLE_DEVICES', 'Frida sees several devices. Set defaultSerial, or give the alias an id.')
  if (says(/major versions match/i)) {
    const advice = `Run frida-server ${version} on the device, or install the server's version here.`
    return new FridaError(
      'FRIDA_VERSION_MISMATCH',
      `The device's frida-server does not match Frida ${version}. ${advice}`,
    )
  }
  if (says(/unable to connect to remote frida-server|need gadget to attach/i))
    return new FridaError('FRIDA_SERVER_UNAVAILABLE', `No frida-server answers. ${startServerAdvice(version)}`)
  if (says(/^not found$|connection reset by peer/i))
    return new FridaError(
      'FRIDA_SERVER_UNAVAILABLE',
      "What answers there is not a frida-server. Check the alias's address.",
    )
  if (says(/authentication (required|not expected)|incorrect token/i))
    return new FridaError('FRIDA_UNAUTHORIZED', `frida-server refused: ${message}. Check the alias's tokenEnv.`)
  if (says(/^device (not found|is gone)/i))
    return new FridaError(
      'DEVICE_NOT_FOUND',
      'Frida does not see the device. Check that it is connected and authorised.',
    )
  if (says(/unable to find process|^process not found/i)) return new FridaError('PROCESS_NOT_RUNNING', `${message}.`)
  if (says(/script (is|has been) destroyed|session is gone|the connection is closed/i))
    return new FridaError('HANDLE_ENDED', `${message}.`)
  return new FridaError('FRIDA_FAILED', `Frida said: ${message}`)
}
