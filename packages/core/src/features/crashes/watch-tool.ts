import { setImmediate as nextTurn } from 'node:timers/promises'
import { appOf } from '@droiddeck/android'
import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import { clampedInt } from '../../kernel/input/clamped.ts'
import type { Job } from '../../kernel/jobs/job.ts'
import { clip, counted, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { packageParameter } from '../apps/index.ts'
import type { Device } from '../devices/index.ts'
import { serialParameter } from '../devices/index.ts'
import { crashGapsSince, type DeviceLog, type Gap, seqOfStoredCrash } from '../logs/index.ts'
import { crashesText } from './describe.ts'
import type { CrashesServices } from './feature.ts'
import { deviceTool } from './feature.ts'
import { type CrashRow, inOrder } from './history.ts'
import { type StoredCrash, storedCrash } from './issues.ts'

const MAX_CRASHES = 50
const DEFAULT_TIMEOUT_MS = 60_000
const KEPT_TELLINGS = 10_000
/** A recent crash may yet learn its package, and so come to match. */
const RECENT_IDS = 200
const FROM_START = `id > :floorId AND id IN
  (SELECT id FROM crashes WHERE deviceKey = :deviceKey AND occurredAt >= :since UNION SELECT id FROM crashes WHERE id > :lastId)`
const AFTER_FLOOR = 'id > :floorId AND (occurredAt >= :since OR id > :lastId)'
/** Another process may have stored the crash of a row after the cursor, with an earlier estimate of its time. */
const ESTIMATE_MS = 60_000

const input = z.strictObject({
  serial: serialParameter,
  package: packageParameter.optional(),
  cursor: z
    .string()
    .min(1)
    .optional()
    .describe('Look after this row. Default: from your last action on the device, else now.'),
  timeoutMs: clampedInt(0, 600_000)
    .optional()
    .describe(`Default: ${DEFAULT_TIMEOUT_MS}. A job without it runs until killed.`),
  intervalMs: clampedInt(250, 60_000).default(1000).describe('How often to look.'),
  withStacks: z.boolean().default(true),
})
type Input = z.output<typeof input>

type Candidate = Pick<CrashRow, 'id' | 'occurredAt' | 'bootId' | 'logTime' | 'pid'>

export type WatchedCrash = StoredCrash & { cursor: string | null }

/** One caller's look at one device, from a fixed start. */
class Watch {
  readonly log: DeviceLog
  readonly #call: Context<CrashesServices> & { device: Device; input: Input }
  readonly #deviceKey: number | null
  /** Rows from here on count whatever their time. Until the backlog is in, a row's number does not tell old from new. */
  readonly #fromSeq: number | null
  /** On this computer's clock. */
  readonly #since: number
  readonly #lastId: number
  /** No crash up to this id is looked at again, so a job that runs all night does not slow down, or tell twice. */
  #floorId = 0
  readonly #told = new Set<number>()

  constructor(call: Context<CrashesServices> & { device: Device; input: Input }) {
    const { services, device, caller, input } = call
    const log = services.logs.of(device)
    this.log = log
    this.#call = call
    this.#deviceKey = services.devices.historyKey(device)
    if (this.#deviceKey === null) throw device.unusable()
    const seq = input.cursor ? log.ring.seqOf(input.cursor) : null
    this.#fromSeq = seq !== null ? seq + 1 : log.state === 'live' ? log.ring.endSeq : null
    this.#since =
      seq === null
        ? (services.ledger.lastActionTime(caller, this.#deviceKey, ['adb_ui', 'adb_wait_for']) ?? Date.now())
        : (log.ring.loggedAt(Math.max(seq, log.ring.firstSeq)) ?? Date.now())
    this.#lastId = services.store.all<{ id: number }>('SELECT coalesce(max(id), 0) AS id FROM crashes')[0]?.id ?? 0
  }

  get gaps(): Gap[] {
    return crashGapsSince(this.log, this.#since, this.#call.input.cursor ? this.#fromSeq : null)
  }

  get problems(): string[] {
    return this.#call.services.crashes.watcherOf(this.#call.device).problems
  }

  /** Whether `next` would give more at once. */
  get hasUntold(): boolean {
    return this.#untold().length > 0
  }

  /** "No crash" would be false while one that is watched for is in the log, and cannot be stored. */
  checkNoneUnstored(): void {
    const { services, device, input } = this.#call
    services.crashes.watcherOf(device).checkNoneUnstored(({ process, first }) => {
      const isAfterMark = this.#fromSeq !== null && first.seq >= this.#fromSeq
      const names = [process, appOf(process), first.process.package]
      const isInTime = isAfterMark || (!input.cursor && first.loggedAt >= this.#since)
      return isInTime && (input.package === undefined || names.includes(input.package))
    })
  }

  /** Waits for crashes of which this caller has not been told, or until `isOver`. */
  async next(isOver: () => boolean, waitMs: () => number, signal: AbortSignal): Promise<WatchedCrash[]> {
    const { crashes } = this.#call.services
    const watcher = crashes.watcherOf(this.#call.device)
    // A device that is down now may be back in time, and its gap is reported if it is not.
    await this.log.caughtUp(signal).catch(() => signal.throwIfAborted())
    for (;;) {
      await nextTurn(null, { signal })
      const [seen, isLast] = [crashes.history.changes.version, isOver()]
      if (isLast || this.#untold().length > 0) {
        // The rest of a report may be among the lines that logcat holds back.
        await (isLast ? this.log.confirmed(signal) : this.log.flushed(signal))
        await watcher.settled(signal)
        const told = this.#tell(this.#untold())
        // Another call of the same caller may have been told first.
        if (isLast || told.length > 0) return told
      }
      await crashes.history.changes.until(() => crashes.history.changes.version !== seen, signal, waitMs())
    }
  }

  #untold(): CrashRow[] {
    const { services, caller, input } = this.#call
    const rows = services.store.all<Candidate>(
      `SELECT id, occurredAt, bootId, logTime, pid FROM crashes WHERE ${this.#floorId > 0 ? AFTER_FLOOR : FROM_START}
         AND +deviceKey = :deviceKey AND issue IS NOT NULL AND coalesce(:name IN (package, process), :name IS NULL)
         AND NOT EXISTS (SELECT 1 FROM tellings WHERE caller = :caller AND crash = id) ORDER BY id`,
      {
        deviceKey: this.#deviceKey,
        since: this.#since - (input.cursor ? ESTIMATE_MS : 0),
        lastId: this.#lastId,
        floorId: this.#floorId,
        name: input.package ?? null,
        caller: caller.id,
      },
    )
    const isWatched = (row: Candidate): boolean => {
      if (this.#told.has(row.id)) return false
      const seq = seqOfStoredCrash(this.log, row)
      const isAfterMark = seq !== null && this.#fromSeq !== null && seq >= this.#fromSeq
      return isAfterMark || (row.occurredAt >= this.#since && !(input.cursor && seq !== null))
    }
    return rows
      .values()
      .filter(isWatched)
      .take(MAX_CRASHES)
      .flatMap(({ id }) => [services.crashes.history.row(id) ?? []].flat())
      .toArray()
  }

  #tell(rows: CrashRow[]): WatchedCrash[] {
    const {
      services: { store, crashes, ledger },
      caller,
      input,
    } = this.#call
    const remember = (): void =>
      store.transaction(() => {
        for (const { id } of rows)
          store.run('INSERT OR IGNORE INTO tellings VALUES (:caller, :id)', { caller: caller.id, id })
        store.run(`DELETE FROM tellings WHERE rowid <= (SELECT max(rowid) FROM tellings) - ${KEPT_TELLINGS}`)
      })
    if (rows.length > 0) store.withoutWaiting(() => ledger.eventually(remember))
    for (const { id } of rows) this.#told.add(id)
    this.#floorId = Math.max(this.#floorId, (rows.at(-1)?.id ?? 0) - RECENT_IDS)
    for (const id of this.#told) if (id <= this.#floorId) this.#told.delete(id)
    return rows.toSorted(inOrder).map((row) => {
      const [crash, seq] = [storedCrash(crashes.history, row), seqOfStoredCrash(this.log, row)]
      return {
        ...crash,
        ...(!input.withStacks && { stack: [], anr: null }),
        cursor: seq === null ? null : this.log.ring.cursorAt(seq),
      }
    })
  }
}

function jobOf(watch: Watch, { serial }: Device, { package: name, intervalMs, timeoutMs = Infinity }: Input): Job {
  return {
    kind: 'crashes',
    label: [serial, name].filter(Boolean).join(' '),
    run: (output, signal) =>
      watch.log.holding(async () => {
        const startedAt = performance.now()
        const left = (): number => timeoutMs - (performance.now() - startedAt)
        let total = 0
        const keyOf = ({ reason, from }: Gap): string => (reason === 'disconnected' ? reason : `${reason} ${from}`)
        const troubles = (): Map<string, string> =>
          new Map([
            ...watch.gaps.map((gap) => [keyOf(gap), String(gap.message)] as const),
            ...watch.problems.map((text) => [text, text] as const),
          ])
        let told = new Map<string, string>()
        const news = (): string[] => {
          const now = troubles()
          const isBack = told.has('disconnected') && !now.has('disconnected')
          return [
            ...[...now].flatMap(([key, text]) => (told.has(key) ? [] : text)),
            ...(isBack ? ['The log is being read again.'] : []),
          ]
        }
        for (;;) {
          const isLast = left() <= 0
          const crashes = await watch.next(
            () => left() <= 0 || news().length > 0,
            () => Math.min(intervalMs, left()),
            signal,
          )
          output.write(news().map((text) => ({ text, entries: 0, isGap: true })))
          told = troubles()
          for (const same of Map.groupBy(crashes, ({ issue }) => issue).values()) {
            output.write([{ text: crashesText(same, 3000).join('\n'), entries: same.length }])
          }
          total += crashes.length
          if (isLast && crashes.length < MAX_CRASHES) return `${counted(total, 'crash', 'crashes')} in ${timeoutMs} ms`
        }
      }),
  }
}

export const watchTool = deviceTool({
  name: 'adb_watch_crash',
  description:
    'Waits for a Java crash, a native crash or an ANR. Act first and then watch: nothing in between is missed. It tells you of each crash once.',
  input,
  effect: 'read',
  summary: ({ package: name }) => `Watch for crashes${name ? ` of ${name}` : ''}`,
  deadlineMs: ({ timeoutMs = DEFAULT_TIMEOUT_MS }) => timeoutMs + 30_000,
  background: 'Report each crash as a job.',
  plan: (call) => ({
    job: async () => jobOf(new Watch(call), call.device, call.input),
    run({ signal }) {
      const [watch, startedAt] = [new Watch(call), performance.now()]
      const { timeoutMs = DEFAULT_TIMEOUT_MS } = call.input
      const left = (): number => timeoutMs - (performance.now() - startedAt)
      return watch.log.holding(async () => {
        const crashes = await watch.next(
          () => left() <= 0,
          () => Math.min(call.input.intervalMs, left()),
          signal,
        )
        if (crashes.length === 0) watch.checkNoneUnstored()
        const { problems } = watch
        const { ring } = watch.log
        const nextCursor = (crashes.length === MAX_CRASHES && crashes.at(-1)?.cursor) || ring.cursorAt(ring.endSeq - 1)
        return {
          matched: crashes.length > 0,
          waitedMs: Math.round(performance.now() - startedAt),
          crashes,
          truncated: crashes.length === MAX_CRASHES && watch.hasUntold,
          gaps: watch.gaps,
          problems,
          nextCursor,
        }
      })
    },
  }),
  text: ({ crashes, truncated, waitedMs, gaps, problems, nextCursor }) =>
    [
      crashes.length > 0
        ? `${counted(crashes.length, 'crash', 'crashes')} after ${waitedMs} ms.${truncated ? ' More are waiting for the next call.' : ''}`
        : `No crash was seen in ${waitedMs} ms.`,
      ...(gaps.length > 0
        ? [
            `The log has ${counted(gaps.length, 'gap')}, so a crash may have been missed. ${clip(String(gaps.at(-1)?.message), 300)}`,
          ]
        : []),
      ...problems.slice(0, 2).map((problem) => clip(problem, 200)),
      ...crashesText(crashes, TEXT_LIMIT - 1200),
      `${crashes[0] ? "adb_crash_history with an issue's id gives what led up to it. " : ''}To watch on, call with cursor ${nextCursor}`,
    ].join('\n'),
})
