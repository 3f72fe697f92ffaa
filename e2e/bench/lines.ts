import type { EntryFields, Level } from '@droiddeck/android'
import { toLogEntry } from '@droiddeck/simulator'
import type { Running } from '../support/droiddeck.ts'
import type { RigDevice } from '../support/rig-device.ts'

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

export const numberOf = (text: string): number => Number(/line#(\d+)#/.exec(text)?.[1] ?? -1)

const BATCH = 10_000

/** Puts lines into devices' logs, a millisecond apart and ending before now. Each batch is also given to `seen`. */
export async function fillLogs(
  devices: readonly RigDevice[],
  count: number,
  seen?: (entries: EntryFields[]) => void,
): Promise<void> {
  const start = Date.now() - 2 * count
  for (let first = 0; first < count; first += BATCH) {
    const lines = Array.from({ length: BATCH }, (_, index) => benchEntry(first + index, start + first + index))
    // The stand-ins share the entries, so that fifty logs take little more memory than one.
    const entries = lines.map(toLogEntry)
    await Promise.all(devices.map((device) => device.log(...entries)))
    seen?.(lines)
  }
}

export const DUMP_FILE = '/data/dump'

/** From now on a whole binary dump is `cat` of the one taken here, so that timing it leaves out the stand-in's cost. */
export async function replayDumps(device: RigDevice): Promise<void> {
  await device.shell(`logcat -B -d >${DUMP_FILE}`)
  const script = `case " $* " in *" -"[tT]" "*) ;; *" -B "*"-d "*) exec cat ${DUMP_FILE} ;; esac`
  device.wrapCommand('logcat', `${script}\nexec logcat.real "$@"`)
}

/** The numbers of the lines after a cursor. */
export async function numbersAfter({ api }: Running, { serial }: RigDevice, from: string): Promise<number[]> {
  const numbers: number[] = []
  for (let cursor = from; ; ) {
    const { entries, nextCursor } = await api.logcat.read.mutate({ serial, cursor, tail: 20_000 })
    if (entries.length === 0) return numbers
    for (const { message } of entries) numbers.push(numberOf(message))
    cursor = nextCursor
  }
}

/** Reads on from a cursor, and counts the lines from `first` up to `end` that are not there exactly once and in order. */
export async function countWrong(
  server: Running,
  device: RigDevice,
  from: string,
  first: number,
  end: number,
): Promise<number> {
  let expected = first
  let wrong = 0
  for (const number of await numbersAfter(server, device, from)) {
    wrong += Math.abs(number - expected)
    expected = number + 1
  }
  return wrong + Math.abs(end - expected)
}
