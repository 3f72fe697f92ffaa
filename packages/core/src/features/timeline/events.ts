// What the store knows of a stretch of one device's time.

import type { KernelServices } from '../../kernel/calls/context.ts'
import type { Operation, Reader } from '../../kernel/ledger/operation.ts'
import { clip } from '../../kernel/text-form.ts'
import { SAME_CLOCK_MS, type ShownLog, seqOfLine, seqOfStoredCrash, timeOnAxis } from '../logs/index.ts'
import type { TimeRange } from '../profiler/index.ts'
import type { TimelineServices } from './feature.ts'
import { LISTED_NOTES, type Note } from './service.ts'
import type { TimelineEvent } from './view.ts'

const MAX_OF_A_KIND = 500
/** More than are drawn, since some lie just outside the stretch once they are placed on its clock. */
const MAX_CRASHES_READ = 5000
/** A call's row has the time at which it was made. It may then wait five minutes for approval. */
const LATEST_START_MS = 360_000
const ASKED: readonly Operation['approval'][] = ['pending', 'allowed', 'denied', 'expired', 'withdrawn']

export interface Scope {
  deviceKey: number
  app: string | null
  range: TimeRange
  /** The timeline's clock less this computer's. */
  skewMs: number
  /** The same for operations, where that differs. */
  ledgerSkewMs?: number
  /** Where the rows may still be. */
  log: ShownLog | null
  /** Without one, commands and URLs are withheld. */
  reader?: Reader
}

/** The row that a note is on, or the first row of its crash. */
export function cursorOfNote(
  { crashes }: KernelServices & TimelineServices,
  log: ShownLog,
  { crash, cursor, line, time }: Note,
): string | null {
  const { ring } = log
  const row = crash === null ? null : crashes.history.row(crash)
  const own = cursor?.startsWith(`${ring.id}:`) ? ring.seqOf(cursor) : null
  const seq = row ? seqOfStoredCrash(log, row) : (own ?? seqOfLine(log, time, line ?? ''))
  return seq !== null && seq >= ring.firstSeq ? ring.cursorAt(seq) : null
}

function operationEvents({ ledger }: KernelServices & TimelineServices, scope: Scope): TimelineEvent[] {
  const { deviceKey, app, range, ledgerSkewMs: skewMs = scope.skewMs } = scope
  const from = range.from - LATEST_START_MS - skewMs
  const to = range.to + 1000 - skewMs
  const rows = ledger.between({ deviceKey, app, from, to, limit: MAX_OF_A_KIND }, scope.reader)
  return rows.reverse().flatMap((row): TimelineEvent[] => {
    const { id, summary, caller, callerKind, approval, outcome, deviceTime, startedAt, build, tool } = row
    const started = Date.parse(startedAt ?? row.time)
    const skew = timeOnAxis(deviceTime ?? started + skewMs, started, skewMs) - started
    const [calledAt, common] = [Date.parse(row.time) + skew, { label: clip(String(summary), 300), by: String(caller) }]
    const isInstall = tool === 'adb_install' || (build !== null && String(summary).startsWith('Roll'))
    const kind = isInstall ? 'install' : row.effect === 'note' ? 'note' : callerKind === 'agent' ? 'agent' : 'person'
    const wasAsked = ASKED.includes(approval)
    return [
      ...(wasAsked
        ? [{ ...common, key: `approval ${id}`, kind: 'approval', time: calledAt, state: approval } as const]
        : []),
      ...(deviceTime !== null || !wasAsked
        ? [{ ...common, key: `operation ${id}`, kind, time: started + skew, state: outcome } as const]
        : []),
    ]
  })
}

/** In order of time. At one time, a crash comes before the note on it. */
export function storedEvents(
  services: KernelServices & TimelineServices,
  scope: Scope,
): { events: TimelineEvent[]; isCut: boolean } {
  const { deviceKey, app, range, skewMs, log } = scope
  const from = range.from - skewMs - SAME_CLOCK_MS
  const to = range.to - skewMs + SAME_CLOCK_MS
  const onAxis = <Stored extends { time: number; occurredAt: number }>(all: Stored[]): Stored[] =>
    all
      .map((one) => ({ ...one, time: timeOnAxis(one.time, one.occurredAt, skewMs) }))
      .filter(({ time }) => time >= range.from && time <= range.to)
  const storedCrashes = services.crashes.occurredBetween(deviceKey, app, from, to, MAX_CRASHES_READ)
  const crashes = onAxis(storedCrashes)
  const storedNotes = services.timeline.between(deviceKey, from, to)
  const notes = onAxis(storedNotes.map((note) => ({ ...note, stamp: note.time })))
  const operations = operationEvents(services, scope).filter(({ time }) => time >= range.from && time <= range.to)
  const events = [
    ...operations,
    ...crashes.slice(0, MAX_OF_A_KIND).map(({ id, issue, time, title, process, ...row }): TimelineEvent => {
      const seq = log && seqOfStoredCrash(log, row)
      const cursor = log && seq ? log.ring.cursorAt(seq) : null
      return { key: `crash ${id}`, kind: 'crash', time, label: title, by: process, crash: { id, issue }, cursor }
    }),
    ...notes
      .filter((one) => app === null || (one.package ?? app) === app)
      .map((note): TimelineEvent => {
        const issue = note.crash === null ? null : services.crashes.history.row(note.crash)?.issue
        return {
          ...{
            key: `note ${note.id}`,
            kind: 'note',
            time: note.time,
            label: note.note,
            by: note.caller,
            note: note.id,
          },
          cursor: log && cursorOfNote(services, log, { ...note, time: note.stamp }),
          ...(issue && note.crash && { crash: { id: note.crash, issue } }),
        }
      }),
  ]
  const isCut =
    crashes.length > MAX_OF_A_KIND ||
    storedCrashes.length === MAX_CRASHES_READ ||
    operations.length >= MAX_OF_A_KIND ||
    storedNotes.length === LISTED_NOTES
  return { events: events.sort((a, b) => a.time - b.time), isCut }
}
