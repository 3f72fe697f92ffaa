import type { EntryFields, Level } from '@droiddeck/android'

const TAGS =
  'OkHttp WifiService Choreographer SQLiteLog InputDispatcher CameraService AudioFlinger BluetoothAdapter'.split(' ')
const WORDS = `request response connection timeout buffer surface window focus binder service intent state update failed
retry cache frame display network socket session handler thread queue policy package record stream device config`.split(
  /\s/,
)
const LEVELS: Level[] = ['V', 'D', 'D', 'D', 'I', 'I', 'I', 'W', 'W', 'E']

/** Entry `number` of a log with 40 processes, 400 tags and messages of about 100 characters. It is the same on every run. */
export function benchEntry(number: number, time: number): EntryFields {
  let seed = (number * 7919 + 1) % 0x7fffffff
  const upTo = (limit: number): number => {
    seed = (seed * 48271) % 0x7fffffff
    return seed % limit
  }
  const words = Array.from({ length: 5 + upTo(12) }, () => WORDS[upTo(WORDS.length)])
  const process = upTo(40)
  return {
    time,
    pid: 5000 + process,
    tid: 5000 + process + 100 * upTo(8),
    uid: 10100 + process,
    buffer: 'main',
    level: LEVELS[upTo(LEVELS.length)] ?? 'I',
    tag: `${TAGS[upTo(TAGS.length)]}${upTo(50)}`,
    message: `line#${number}# ${words.join(' ')} id=0x${upTo(2 ** 24).toString(16)}`,
  }
}
