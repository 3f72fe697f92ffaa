import { type Message, mapStrings, type Text } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from './messages.ts'

/** Lets the compiler check an id that the panel goes by. */
export type InstallMessageId = `installs.${Extract<keyof typeof messages, string>}`

/** The way out of each refusal (PackageManager.java has the codes). */
const ADVICE: readonly [RegExp, () => Message][] = [
  [/VERSION_DOWNGRADE/, messages.downgradeIgnored],
  [/UPDATE_INCOMPATIBLE|SHARED_USER_INCOMPATIBLE/, messages.otherKey],
  [/ALREADY_EXISTS/, messages.existsAlready],
  [/INSUFFICIENT_STORAGE|ENOSPC|No space left|not enough space|Failed to allocate/i, messages.storageFull],
  [/NO_MATCHING_ABIS/, messages.otherAbi],
  [/OLDER_SDK/, messages.minSdkTooHigh],
  [/DEPRECATED_SDK_VERSION/, messages.targetSdkTooLow],
  [/MISSING_SPLIT/, messages.splitMissing],
  [/NO_CERTIFICATES|INCONSISTENT_CERTIFICATES/, messages.unsigned],
  [/USER_RESTRICTED/, messages.usbInstallOff],
  [/VERIFICATION|ABORTED/, messages.declined],
  [/CONFLICTING_PROVIDER|DUPLICATE_PERMISSION/, messages.nameTaken],
  [/Can't find service/, messages.stillBooting],
]

/** A reason that is a message is DroidDeck's own, for when Android gave none. */
function androidSaid(reason: Text, pattern: RegExp): boolean {
  return typeof reason === 'string' && pattern.test(reason)
}

function describeRefusal(name: string, reason: Text, allowsDowngrade: boolean): Message {
  const refusal = { package: name, reason: mapStrings(reason, (text) => text.replace(/\.$/, '')) }
  if (!allowsDowngrade && androidSaid(reason, /VERSION_DOWNGRADE/)) return messages.refusedAsDowngrade(refusal)
  const advice = ADVICE.find(([pattern]) => androidSaid(reason, pattern))?.[1] ?? messages.seeTheLog
  return messages.refused({ ...refusal, advice: advice() })
}

/** Android said no, and so has left the app as it was. */
export class InstallRefusal extends DroidDeckError {
  readonly reason: Text

  constructor(name: string, reason: Text, { downgrade = false } = {}) {
    super('INSTALL_FAILED', describeRefusal(name, reason, downgrade))
    this.reason = reason
  }

  /** What only an uninstall gets past. */
  get obstacle(): 'downgrade' | 'signature' | null {
    if (androidSaid(this.reason, /_DOWNGRADE/)) return 'downgrade'
    return androidSaid(this.reason, /UPDATE_INCOMPATIBLE/) ? 'signature' : null
  }
}
