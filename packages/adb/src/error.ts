import { type Message, WordedError } from '@droiddeck/messages'
import { messages } from './messages.ts'

export type AdbErrorCode =
  | 'ADB_NOT_FOUND'
  | 'ADB_UNAVAILABLE'
  | 'ADB_PROTOCOL'
  | 'ADB_REFUSED'
  | 'ARGS_INVALID'
  | 'CONNECT_FAILED'
  | 'DEVICE_FILE_FAILED'
  | 'DEVICE_FILE_NOT_FOUND'
  | 'DEVICE_LOST'
  | 'DEVICE_NOT_FOUND'
  | 'DEVICE_OFFLINE'
  | 'DEVICE_UNAUTHORIZED'
  | 'DISK_FULL'
  | 'LIMIT_EXCEEDED'
  | 'MULTIPLE_DEVICES'
  | 'PAIR_FAILED'
  | 'TIMEOUT'

export class AdbError extends WordedError {
  readonly code: AdbErrorCode

  constructor(code: AdbErrorCode, wording: Message, options?: ErrorOptions) {
    super(wording, options)
    this.name = 'AdbError'
    this.code = code
  }
}

// The server gives its reasons as text (adb/transport.cpp, acquire_one_transport; adb/sockets.cpp).
const REFUSALS: readonly [RegExp, AdbErrorCode][] = [
  [/^device '.*' not found|^no device|^no such device/, 'DEVICE_NOT_FOUND'],
  [/^device (unauthorized|still authorizing)|^insufficient permissions/, 'DEVICE_UNAUTHORIZED'],
  [/^device (offline|still connecting)/, 'DEVICE_OFFLINE'],
  [/^more than one/, 'MULTIPLE_DEVICES'],
  [/^closed$/, 'DEVICE_LOST'],
]

export function refusal(reason: string): AdbError {
  const code = REFUSALS.find(([pattern]) => pattern.test(reason))?.[1] ?? 'ADB_REFUSED'
  return new AdbError(code, messages.refused({ reason: reason.split('\n')[0] ?? '' }))
}
