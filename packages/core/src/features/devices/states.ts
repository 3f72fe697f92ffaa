import type { Message, Text } from '@droiddeck/messages'
import type { ErrorCode } from '../../error-codes.ts'
import { messages } from './messages.ts'

interface StateGuide {
  code: ErrorCode
  name: Text
  advice: Message
}

const GUIDES = new Map<string, StateGuide>([
  [
    'unauthorized',
    { code: 'DEVICE_UNAUTHORIZED', name: messages.unauthorized(), advice: messages.unauthorizedAdvice() },
  ],
  ['authorizing', { code: 'DEVICE_UNAUTHORIZED', name: messages.authorizing(), advice: messages.authorizingAdvice() }],
  [
    'no permissions',
    { code: 'DEVICE_UNAUTHORIZED', name: messages.noPermissions(), advice: messages.noPermissionsAdvice() },
  ],
  ['offline', { code: 'DEVICE_OFFLINE', name: messages.offline(), advice: messages.offlineAdvice() }],
  ['connecting', { code: 'DEVICE_OFFLINE', name: messages.connecting(), advice: messages.connectingAdvice() }],
  ['unresponsive', { code: 'TIMEOUT', name: messages.unresponsive(), advice: messages.unresponsiveAdvice() }],
  ['unsupported', { code: 'DEVICE_UNSUPPORTED', name: messages.unsupported(), advice: messages.unsupportedAdvice() }],
  ['disconnected', { code: 'DEVICE_NOT_FOUND', name: messages.disconnected(), advice: messages.disconnectedAdvice() }],
])

/** Why a device in this state cannot be used, and what to do about it. */
export function guideFor(state: string): StateGuide {
  return GUIDES.get(state) ?? { code: 'DEVICE_OFFLINE', name: state, advice: messages.otherModeAdvice({ mode: state }) }
}
