import type { LogBuffer } from './log/buffers.ts'

const ANDROID_8 = 26

const selectBuffers = (buffers: readonly LogBuffer[]): string[] => buffers.flatMap((buffer) => ['-b', buffer])

/** Every command that DroidDeck sends to a device on its own account. The demo device answers each of them. */
export const commands = {
  properties: ['getprop'],
  bootId: ['cat', '/proc/sys/kernel/random/boot_id'],
  clock: ['date', '+%s.%N,%z'],
  eventTags: ['cat', '/system/etc/event-log-tags'],

  /** Android 7's `ps` is toolbox's, which lists everything and takes any argument for a name to look for. */
  processes: (sdk: number | null): string[] =>
    sdk !== null && sdk < ANDROID_8 ? ['ps'] : ['ps', '-A', '-o', 'PID,PPID,UID,NAME'],

  packages: (sdk: number | null): string[] => [
    ...['cmd', 'package', 'list', 'packages'],
    ...(sdk !== null && sdk < ANDROID_8 ? [] : ['-U']),
  ],

  /** `after` is in milliseconds, or 0 for all. Its fraction is always written, since logcat reads a whole number as a count. */
  readLog: (buffers: readonly LogBuffer[], mode: 'dump' | 'follow', after: number): string[] => [
    ...['logcat', '-B', ...selectBuffers(buffers)],
    ...(mode === 'dump' ? ['-d'] : []),
    ...(after <= 0 ? [] : ['-T', (after / 1000).toFixed(3)]),
  ],

  clearLog: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-c'],

  signalGroup: (signal: 'TERM' | 'KILL', leader: number): string[] => ['kill', '-s', signal, '--', `-${leader}`],
} as const

/** Put before a caller's command line, this prints the pid that leads its process group: adbd calls setsid(). */
export const REPORT_PID = { script: 'echo droiddeck-pid:$$; ', output: 'droiddeck-pid:' } as const

/** Put before a command line that is given input. If it exits with input unread, adbd drops its last output too. */
export const DRAIN_STDIN = "trap 'cat >/dev/null' EXIT; "
