// A recording starts with what the device's buffers hold, though the stored log may reach back for days. Each buffer has a
// start of its own: the crash buffer may hold a week while main holds a minute.
import { attempt } from '@droiddeck/adb'
import { commands, EntryScanner, type LogBuffer } from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'
import { runLogcat } from '../capture/logcat-process.ts'
import type { LogStore, SourceId } from '../store/log-store.ts'
import type { Row } from '../store/rows.ts'
import { logIdOf } from '../store/status.ts'

const ANSWER_MS = 10_000

/** What the device and its log held just before a recording began. */
export interface Holdings {
  logId: string
  /** The log's end. */
  endSeq: number
  /** The stamp of each buffer's oldest entry, or null for an empty buffer. There is none if the device did not tell. */
  oldest: Map<LogBuffer, number | null> | null
}

export interface BacklogStart {
  /** All rows from here on are recorded. */
  seq: number
  /** Entries before that row which the other buffers still hold. */
  earlier: Row[]
}

/** The dump is closed at its first entry, since logcat ignores `-m` when it prints binary. */
async function oldestStamp(device: Device, buffer: LogBuffer, signal: AbortSignal): Promise<number | null> {
  const found = new AbortController()
  let stamp: number | null = null
  const scanner = new EntryScanner({
    entries({ times }) {
      stamp ??= times[0] ?? null
      found.abort()
    },
    skipped: () => null,
  })
  const dump = commands.dumpLog([buffer])
  await runLogcat(
    device.requireTransport(),
    dump,
    (data) => scanner.push(data),
    AbortSignal.any([signal, found.signal]),
  ).catch((error: unknown) => {
    if (!found.signal.aborted) throw error
  })
  return stamp
}

/** Call it before capture starts, so that no line that capture reads is older. */
export async function readHoldings(
  device: Device,
  store: LogStore,
  source: SourceId,
  buffers: readonly LogBuffer[],
  signal: AbortSignal,
): Promise<Holdings> {
  const status = await store.status(source)
  const log = { logId: logIdOf(status), endSeq: status.endSeq }
  if (status.firstSeq === status.endSeq) return { ...log, oldest: new Map() }
  const ask = (limited: AbortSignal): Promise<[LogBuffer, number | null][]> =>
    Promise.all(buffers.map(async (buffer) => [buffer, await oldestStamp(device, buffer, limited)]))
  // If the device does not tell, the recording starts earlier than it need. One that is stopped already has no use for that.
  const oldest = await attempt({ milliseconds: ANSWER_MS, signals: [signal] }, ask)
  return { ...log, oldest: oldest || signal.aborted ? new Map(oldest) : null }
}

/** Call it once the log has the device's backlog. */
export async function backlogStart(
  store: LogStore,
  source: SourceId,
  { endSeq, oldest }: Holdings,
  signal: AbortSignal,
): Promise<BacklogStart> {
  const { bootFirstSeq, recentFirstSeq } = await store.status(source)
  if (!oldest) return { seq: Math.min(recentFirstSeq, endSeq), earlier: [] }
  const startOf = async ([buffer, since]: [LogBuffer, number | null]): Promise<{ buffer: LogBuffer; seq: number }> => {
    if (since === null) return { buffer, seq: endSeq }
    const request = { where: { buffer, since }, fromSeq: bootFirstSeq, limit: 1, take: 'oldest' } as const
    const [first] = (await store.search(source, request, signal)).entries
    return { buffer, seq: first ? await store.seqOf(source, { cursor: first.cursor }) : endSeq }
  }
  const starts = await Promise.all([...oldest].map(startOf))
  const seq = (starts.find(({ buffer }) => buffer === 'main') ?? starts[0])?.seq ?? endSeq
  let earlier: Row[] = []
  for (const start of starts) {
    // What capture has read since is recorded, whatever its stamp.
    const fromSeq = Math.min(start.seq, endSeq)
    if (fromSeq >= seq) continue
    for await (const { rows } of store.rows(source, { where: { buffer: start.buffer }, fromSeq, endSeq: seq }, signal))
      earlier = earlier.concat(rows.filter(({ kind }) => kind === 'entry'))
  }
  return { seq, earlier: earlier.sort((a, b) => a.seq - b.seq) }
}
