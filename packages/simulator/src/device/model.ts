// Which Android a simulated device runs, and how its maker's differs.

/** The release's name for each API level that can be simulated. */
const RELEASE_NAMES: Record<number, string> = {
  24: '7.0',
  25: '7.1',
  26: '8.0.0',
  27: '8.1.0',
  28: '9',
  29: '10',
  30: '11',
  31: '12',
  32: '12',
  33: '13',
  34: '14',
  35: '15',
  36: '16',
  37: '17',
}

export const DEFAULT_SDK = 34

/**
 * - `secure-folder`: a second user is closed to the shell, as Samsung's Secure Folder and managed work profiles are.
 * - `no-clock`: a board with no battery for its clock, which starts in 2010 at every boot.
 * - `persian-digits`: the system's locale writes numbers in its own digits.
 * - `foldable`: two panels, of which the first is dark.
 * - `adaptive-refresh`: a panel whose sync signal is faster than its frames.
 */
export type Quirk = 'secure-folder' | 'no-clock' | 'persian-digits' | 'foldable' | 'adaptive-refresh'

export function propertiesOf(sdk: number): Record<string, string> {
  const release = RELEASE_NAMES[sdk] ?? String(sdk)
  return {
    'persist.sys.timezone': Intl.DateTimeFormat().resolvedOptions().timeZone,
    'ro.build.fingerprint': `DroidDeck/demo/demo:${release}/SIMULATED/1:user/release-keys`,
    'ro.build.version.release': release,
    'ro.build.version.sdk': String(sdk),
    'ro.product.manufacturer': 'DroidDeck',
    'ro.product.model': 'Demo Phone',
    'ro.product.name': 'demo',
    'ro.serialno': 'demo',
    'sys.boot.reason': 'reboot,userrequested',
    'sys.boot_completed': '1',
  }
}
