import { DroidDeckError } from '../../kernel/error.ts'

const ERASES = 'uninstall the app first, which erases its data'

/** The way out of each refusal (PackageManager.java has the codes). */
const ADVICE: readonly [RegExp, string][] = [
  [
    /VERSION_DOWNGRADE/,
    `The device has a higher version code. Set downgrade, which Android honours only if the installed app or the system is debuggable; or ${ERASES}.`,
  ],
  [
    /UPDATE_INCOMPATIBLE|SHARED_USER_INCOMPATIBLE/,
    `The installed app is signed with another key. Sign with the same one, or ${ERASES}.`,
  ],
  [/ALREADY_EXISTS/, 'Leave reinstall on to replace it.'],
  [
    /INSUFFICIENT_STORAGE|ENOSPC|No space left|not enough space|Failed to allocate/i,
    "The device's storage is full. Free some space there.",
  ],
  [/NO_MATCHING_ABIS/, "Its native code is for another processor. Build it for the device's ABI."],
  [/OLDER_SDK/, "Its minSdk is above the device's Android version."],
  [/DEPRECATED_SDK_VERSION/, 'Its targetSdk is too old for this Android version. Raise it.'],
  [/MISSING_SPLIT/, 'Give all of its splits as a list.'],
  [/NO_CERTIFICATES|INCONSISTENT_CERTIFICATES/, 'It is unsigned, or was changed after signing. Sign it.'],
  [/USER_RESTRICTED/, 'Turn on "Install via USB" in Developer options, and accept the prompt on the device.'],
  [/VERIFICATION|ABORTED/, "It was declined on the device, or by Play Protect. Look at the device's screen."],
  [/CONFLICTING_PROVIDER|DUPLICATE_PERMISSION/, 'Another app declares the same name. Uninstall that one.'],
  [/Can't find service/, 'Wait for the boot to end.'],
]

const DOWNGRADE_IGNORED = `The device has a higher version code, and Android allows a downgrade only if the installed app or the system is debuggable. To go back, ${ERASES}.`

/** Android said no, and so has left the app as it was. */
export class InstallRefusal extends DroidDeckError {
  /** Android's own words. */
  readonly reason: string

  constructor(name: string, reason: string, { downgrade = false } = {}) {
    const advice =
      (downgrade && reason.includes('VERSION_DOWNGRADE') ? DOWNGRADE_IGNORED : null) ??
      ADVICE.find(([pattern]) => pattern.test(reason))?.[1] ??
      "Android's log may say more: search it for PackageManager."
    super('INSTALL_FAILED', `Android did not install ${name}: ${reason.replace(/\.$/, '')}. ${advice}`)
    this.reason = reason
  }

  /** What only an uninstall gets past. */
  get obstacle(): 'downgrade' | 'signature' | null {
    return /_DOWNGRADE/.test(this.reason) ? 'downgrade' : /UPDATE_INCOMPATIBLE/.test(this.reason) ? 'signature' : null
  }
}
