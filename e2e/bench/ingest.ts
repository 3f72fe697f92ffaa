// From the device to a stored, searchable log.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { EntryFields, Level } from '@droiddeck/android'
import { CORPUS } from '../machine/corpus.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { runAdb } from './baseline.ts'
import { benchEntry, DUMP_FILE, fillLogs, replayDumps } from './lines.ts'
import { expectEqual, type Figure, grouped, median, ratioFigure, timed } from './report.ts'

const ENTRIES = 1_000_000
const RUNS = 7
const START_PIPE = '/data/start'
const MAX_BYTES_AN_ENTRY = 25
const CORPUS_LOGS = ['api23-emulator-crlf', 'api27-emulator-with-anr', 'oplus-mediatek-cjk-bom', 'wsa-crcrlf-kernel']
const THREADTIME = /^(\d\d-\d\d) ([\d:.]{12}) +(\d+) +(\d+) ([VDIWEF]) (.*?) *: (.*?)\r*$/

const historyOf = ({ dataDir }: DroidDeck): string => join(dataDir, 'log-history')

/** Without this, the next DroidDeck would go on from the last one's log, and have nothing new to read. */
export const forgetHistory = (deck: DroidDeck): void => rmSync(historyOf(deck), { recursive: true, force: true })

/** Each run has a new DroidDeck with an empty history. `prepare` gives what is timed. */
async function againstCat(
  measure: string,
  device: RigDevice,
  settings: object,
  prepare: (server: Running) => Promise<() => Promise<void>>,
  limit?: number,
): Promise<Figure> {
  // On demand, capture starts with the first call, so that the call's time is the whole time.
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { capture: 'on-demand', ...settings } })
  const ours: number[] = []
  const theirs: number[] = []
  for (let run = 0; run < RUNS; run++) {
    const server = await deck.serve()
    await server.api.devices.list.mutate({})
    const work = await prepare(server)
    theirs.push(await timed(() => runAdb('-s', device.serial, 'shell', `cat ${DUMP_FILE}`)))
    ours.push(await timed(work))
    await server.stop()
    forgetHistory(deck)
  }
  return ratioFigure(measure, median(ours), '`adb shell cat`', median(theirs), limit)
}

async function expectAllRead({ api }: Running): Promise<void> {
  const { total, entries } = await api.logcat.read.mutate({ tail: 1 })
  expectEqual('entries', total, ENTRIES)
  expectEqual('the last entry', entries[0]?.message, benchEntry(ENTRIES - 1, 0).message)
}

/** From now on the backlog is empty, and a follow sends the whole dump once the pipe is written to. */
async function replayInFollow(device: RigDevice): Promise<void> {
  await device.shell(`mkfifo ${START_PIPE}`)
  const follow = `*" -T "*) read line <${START_PIPE}; cat ${DUMP_FILE}; exec sleep 1000 ;;`
  // logd's totals would not add up with a log that is played twice.
  device.wrapCommand('logcat', `case " $* " in ${follow} *" -S "*) exit 1 ;; *) exit 0 ;; esac`)
}

async function* speeds(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await fillLogs([device], ENTRIES)
  await replayDumps(device)
  const megabytes = (statSync(device.path(DUMP_FILE)).size / 1e6).toFixed(0)
  const backlog = async (server: Running) => (): Promise<void> => expectAllRead(server)
  const measure = `A backlog of 1,000,000 entries (${megabytes} MB), device to stored and searchable`
  yield await againstCat(measure, device, {}, backlog, 2)
  yield await againstCat('The same with `logHistory: false`', device, { logHistory: false }, backlog)

  await replayInFollow(device)
  const following = async (server: Running): Promise<() => Promise<void>> => {
    const { nextCursor: cursor } = await server.api.logcat.read.mutate({})
    return async () => {
      await writeFile(device.path(START_PIPE), '\n')
      const last = { condition: 'logcat-pattern', pattern: `line#${ENTRIES - 1}#`, cursor, timeoutMs: 30_000 } as const
      expectEqual('whether the last line came', (await server.api.waits.until.mutate(last)).matched, true)
    }
  }
  yield await againstCat('The same while following, until a wait has seen the last line', device, {}, following, 2)
}

/** With their own intervals, and random digits below the millisecond, which a text log lacks and a device sends. */
function corpusEntries(): EntryFields[] {
  const logs = CORPUS_LOGS.map((name) => readFileSync(join(CORPUS, 'logcat', `threadtime-${name}.txt`), 'utf8'))
  return logs.flatMap((text, index) => {
    const lines = text.split('\n').flatMap((line) => [THREADTIME.exec(line)].filter((match) => match !== null))
    const timeOf = ([, day, clock]: RegExpExecArray): number => Date.parse(`2024-${day}T${clock}Z`)
    const lastTime = Math.max(...lines.map(timeOf))
    const end = Date.now() - (logs.length - index) * 3_600_000
    return lines.map((line) => {
      const [, , , pid, tid, level, tag = '', message = ''] = line
      const time = end + timeOf(line) - lastTime + Math.random()
      const writer = { pid: Number(pid), tid: Number(tid), uid: 10_000 + (Number(pid) % 1000) }
      return { time, ...writer, buffer: 'main', level: level as Level, tag, message }
    })
  })
}

async function bytesAnEntry(): Promise<Figure> {
  const measure = 'Bytes an entry on disk, of real logs that are not repeated'
  if (!existsSync(CORPUS)) return { measure, ours: 'skipped: there is no corpus', baseline: '' }
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const entries = corpusEntries()
  await device.log(...entries)
  await replayDumps(device)
  const server = await deck.serve()
  await server.api.devices.list.mutate({})
  expectEqual('entries', (await server.api.logcat.read.mutate({ tail: 1 })).total, entries.length)
  await server.stop()
  const files = readdirSync(historyOf(deck), { recursive: true, withFileTypes: true }).filter((file) => file.isFile())
  const bytes = files.reduce((total, { parentPath, name }) => total + statSync(join(parentPath, name)).size, 0)
  const sent = statSync(device.path(DUMP_FILE)).size
  return {
    measure,
    ours: `${(bytes / entries.length).toFixed(1)}, over ${grouped(entries.length)} entries`,
    baseline: `as the device sends them: ${(sent / entries.length).toFixed(0)}`,
    target: { text: String(MAX_BYTES_AN_ENTRY), isMet: bytes <= MAX_BYTES_AN_ENTRY * entries.length },
  }
}

export async function* ingest(): AsyncGenerator<Figure> {
  yield* speeds()
  yield await bytesAnEntry()
}
