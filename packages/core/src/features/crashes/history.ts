// Writes crashes to the store: one record for each, however many sources and processes report it.
import { createHash } from 'node:crypto'
import { deflateSync, inflateSync } from 'node:zlib'
import {
  appOf,
  CRASH_KIND_NAMES,
  crashOf,
  mappingIdOf,
  type Report,
  strippedLocation,
  weightOf,
  withoutAddresses,
} from '@droiddeck/android'
import { Changes } from '../../kernel/async/changes.ts'
import type { Store } from '../../kernel/store/store.ts'
import { findSameCrash, type Match } from './identity.ts'
import { carryStatus } from './issue-status.ts'

export type Source = 'log' | 'dropbox' | 'exit'

/** Of an issue's traces, so many are compared with a new crash in a stripped library. */
const COMPARED_TRACES = 200

export interface AppBuild {
  versionCode: number | null
  versionName: string | null
  /** The APK's hash, or else a name for that one installation. */
  build: string | null
}

export interface Sighting extends Report, Partial<AppBuild> {
  source: Source
  /** null for a crash in an opened file. */
  deviceKey: number | null
  serial: string
  simulated: boolean
  /** The device's stamp, which is only shown and searched by. */
  time: number
  timeText: string | null
  /** On this computer's clock, which orders crashes. A file's stamps may stand for it. */
  occurredAt?: number
  /** If it is not stored yet, it happened no earlier than this, whatever its stamp suggests. */
  notBefore?: number
  /** It is from the past that the demo device makes up at each start, which is the same every time. */
  isBackdated?: boolean
  /** null where the boot is not known. */
  bootId?: string | null
  /** When its source was last read without it. The log has no such time. */
  lastReadAt?: number
  /** Dropbox has one entry of ActivityManager's for a crash, and for a native one a tombstone too. */
  entry?: { column: 'dropboxDigest' | 'tombstoneDigest'; digest: string }
  package?: string | null
  fingerprint?: string | null
}

export interface CrashRow extends Omit<Report, 'text'>, AppBuild {
  id: number
  /** null once deleted. The row stays, or the device's own records would bring the crash back. */
  issue: string | null
  deviceKey: number | null
  serial: string
  simulated: number
  package: string | null
  time: number
  timeText: string | null
  occurredAt: number
  /** When it was first stored. */
  foundAt: number
  bootId: string | null
  dropboxDigest: string | null
  tombstoneDigest: string | null
  logTime: number | null
  dropboxTime: number | null
  exitTime: number | null
  fingerprint: string | null
  /** As it was reported, and as it is shown after retracing with `mapping`. */
  trace: string
  shown: string
  mapping: string | null
  /** Whether the mapping has the id that the trace carries. */
  isMappingVerified: number
}

export interface AppliedMapping {
  sha256: string
  isVerified: boolean
}

const hashOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length)

const traceIdOf = (text: string): string => hashOf(text, 32)

function timesOf({ time, timeText, occurredAt = time }: Sighting): Pick<CrashRow, 'time' | 'timeText' | 'occurredAt'> {
  return { time, timeText, occurredAt: Math.floor(occurredAt) }
}

/** The log has the exact time. Of the others the earlier is closer, unless dropbox has moved its entry. */
function isBetterTimed({ source, time }: Sighting, { row, isByStamp }: Match): boolean {
  if (row.logTime !== null || row[`${source}Time`] !== null) return false
  return source === 'log' || (isByStamp ? time < row.time : source === 'exit')
}

/** The earliest first. Crashes of one millisecond were stored in the order of the log. */
export const inOrder = (a: Pick<CrashRow, 'id' | 'occurredAt'>, b: Pick<CrashRow, 'id' | 'occurredAt'>): number =>
  a.occurredAt - b.occurredAt || a.id - b.id

export class CrashHistory {
  readonly changes = new Changes()
  readonly store: Store

  constructor(store: Store) {
    this.store = store
  }

  row(id: number): CrashRow | null {
    return this.store.all<CrashRow>('SELECT * FROM crashes WHERE id = :id AND issue IS NOT NULL', { id })[0] ?? null
  }

  /** Those of these crashes that belong to an issue. */
  whichAreIn(issue: string, ids: readonly number[]): number[] {
    const sql = 'SELECT id FROM crashes WHERE id IN (SELECT value FROM json_each(:ids)) AND +issue = :issue'
    return this.store.all<{ id: number }>(sql, { issue, ids: JSON.stringify(ids) }).map(({ id }) => id)
  }

  text(trace: string): string {
    const [row] = this.store.all<{ text: Uint8Array }>('SELECT text FROM traces WHERE id = :trace', { trace })
    return row ? inflateSync(row.text).toString() : ''
  }

  /** Gives each one's id. Nobody hears of them before they are on disk. */
  record(sightings: readonly Sighting[]): number[] {
    return sightings.length === 0 ? [] : this.#writing(() => sightings.map((sighting) => this.#record(sighting)))
  }

  /** What a source has said already stands. */
  setBuild(ids: readonly number[], build: AppBuild): void {
    this.#writing(() =>
      this.store.run(
        `UPDATE crashes SET versionCode = :versionCode, versionName = :versionName, build = coalesce(build, :build)
         WHERE id IN (SELECT value FROM json_each(:ids)) AND coalesce(versionCode = :versionCode, TRUE)`,
        { ...build, ids: JSON.stringify(ids) },
      ),
    )
  }

  /** Shows these crashes, which have one trace and one process, as `text`, and so may move them to another issue. */
  show(rows: readonly [CrashRow, ...CrashRow[]], text: string, mapping: AppliedMapping | null): void {
    const [first] = rows
    this.#writing(() => {
      const issue = this.#issueFor({ ...first, text }, first.package, Boolean(first.simulated))
      const which = 'id IN (SELECT value FROM json_each(:ids)) AND +issue IS NOT NULL AND trace = :trace'
      const values = { issue, trace: first.trace, ids: JSON.stringify(rows.map(({ id }) => id)) }
      const moves = this.store.all<{ from: string; occurredAt: number }>(
        `SELECT issue AS "from", min(occurredAt) AS occurredAt FROM crashes WHERE ${which} AND issue != :issue GROUP BY +issue`,
        values,
      )
      for (const { from, occurredAt } of moves) {
        carryStatus(this.store, { from, to: issue, occurredAt, isRetraced: mapping !== null })
        this.store.run('UPDATE issues SET movedTo = :issue WHERE id = :from', { issue, from })
      }
      this.store.run(
        `UPDATE crashes SET issue = :issue, shown = :shown, mapping = :mapping, isMappingVerified = :isVerified WHERE ${which}`,
        {
          ...values,
          shown: this.#keep(text),
          mapping: mapping?.sha256 ?? null,
          isVerified: Number(mapping?.isVerified ?? false),
        },
      )
    })
  }

  markSeen(id: string): void {
    this.#writing(() => this.store.run('UPDATE issues SET isSeen = TRUE WHERE id = :id', { id }))
  }

  /** A crash that happens from now on makes it regressed. An earlier one that is only found later does not. */
  setResolved(id: string, isResolved: boolean): void {
    const sql = `UPDATE issues SET isSeen = TRUE,
      resolvedAt = (SELECT max(:now, max(occurredAt) + 1) FROM crashes WHERE issue = :id) WHERE id = :id`
    this.#writing(() => this.store.run(sql, { id, now: isResolved ? Date.now() : null }))
  }

  delete(id: string): void {
    this.#writing(() => {
      this.store.run('DELETE FROM stories WHERE crash IN (SELECT id FROM crashes WHERE issue = :id)', { id })
      this.store.run("UPDATE crashes SET issue = NULL, trace = '', shown = '', thread = NULL WHERE issue = :id", { id })
      this.store.run(
        'DELETE FROM issues WHERE id = :id OR (movedTo = :id AND NOT EXISTS (SELECT 1 FROM crashes WHERE issue = issues.id))',
        { id },
      )
      this.store.run('DELETE FROM traces WHERE id NOT IN (SELECT trace FROM crashes UNION SELECT shown FROM crashes)')
    })
  }

  #writing<Result>(work: () => Result): Result {
    const result = this.store.transaction(work)
    this.changes.notify()
    return result
  }

  #record(sighting: Sighting): number {
    const { source, process, pid, thread, entry } = sighting
    const { versionCode = null, versionName = null, fingerprint = null, bootId = null } = sighting
    const facts = {
      process,
      pid,
      thread,
      versionCode,
      versionName,
      fingerprint,
      package: sighting.package ?? appOf(process),
      bootId,
      [`${source}Time`]: sighting.time,
      ...(entry && { [entry.column]: entry.digest }),
    }
    const match = findSameCrash(this, sighting)
    if (!match) return (sighting.isBackdated && this.#redate(sighting)) || this.#insert(sighting, facts)
    const { row: known } = match
    // The boot that is taken for a new exit is not that of one that is read again.
    if (source === 'exit' && known.exitTime !== null) return known.id
    const fill = Object.keys(facts).map((key) => `${key} = coalesce(${key}, :${key})`)
    this.store.run(`UPDATE crashes SET ${fill.join()} WHERE id = :id`, { ...facts, id: known.id })
    if (isBetterTimed(sighting, match)) {
      const sql = 'UPDATE crashes SET time = :time, timeText = :timeText, occurredAt = :occurredAt WHERE id = :id'
      this.store.run(sql, { ...timesOf(sighting), id: known.id })
    }
    if (known.issue !== null) this.#improve(known.id, known, sighting.text)
    return known.id
  }

  /** Moves an earlier start's copy of a backdated crash to where the log now has it. Gives its id, if there is one. */
  #redate(sighting: Sighting): number | null {
    const { deviceKey, pid, text, bootId = null } = sighting
    const [earlier] = this.store.all<{ id: number }>(
      `SELECT id FROM crashes INDEXED BY crashesByPid WHERE deviceKey = :deviceKey AND pid = :pid
         AND bootId IS NOT :bootId AND (trace = :trace OR issue IS NULL) ORDER BY id DESC LIMIT 1`,
      { deviceKey, pid, bootId, trace: traceIdOf(text) },
    )
    if (!earlier) return null
    this.store.run(
      `UPDATE crashes SET time = :time, logTime = :time, timeText = :timeText, occurredAt = :occurredAt, bootId = :bootId
       WHERE id = :id`,
      { ...timesOf(sighting), bootId, id: earlier.id },
    )
    // Its story has the earlier start's times, and is told anew.
    this.store.run('DELETE FROM stories WHERE crash = :id', { id: earlier.id })
    return earlier.id
  }

  #insert(sighting: Sighting, facts: Record<string, string | number | null> & { package: string | null }): number {
    const { kind, deviceKey, serial, simulated, build = null, notBefore = Number.NEGATIVE_INFINITY } = sighting
    const trace = this.#keep(sighting.text)
    const times = timesOf(sighting)
    const values = {
      ...facts,
      ...times,
      occurredAt: Math.max(times.occurredAt, notBefore),
      issue: this.#issueFor(sighting, facts.package, simulated),
      deviceKey,
      serial,
      simulated: Number(simulated),
      kind,
      build,
      trace,
      shown: trace,
      foundAt: Date.now(),
    }
    const columns = Object.keys(values)
    return this.store.run(`INSERT INTO crashes (${columns.join()}) VALUES (:${columns.join(', :')})`, values)
  }

  /** The log gives an ANR's reason, and dropbox its threads. A report may also have been read before it was whole. */
  #improve(id: number, known: CrashRow, offered: string): void {
    const old = this.text(known.trace)
    const isBetter = weightOf({ text: offered }) > weightOf({ text: old })
    const reason = /^Reason: .*/.exec(isBetter ? old : offered)?.[0]
    const best = isBetter ? offered : old
    const text = reason && !best.startsWith('Reason: ') ? `${reason}\n${best}` : best
    if (text !== old)
      this.store.run('UPDATE crashes SET trace = :trace WHERE id = :id', { id, trace: this.#keep(text) })
    const row = this.row(id)
    if (row && (text !== old || row.process !== known.process)) this.show([row], text, null)
  }

  #keep(text: string): string {
    const id = traceIdOf(text)
    if (this.store.all('SELECT 1 FROM traces WHERE id = :id', { id }).length === 0) {
      this.store.run('INSERT INTO traces VALUES (:id, :mappingId, :text)', {
        id,
        mappingId: mappingIdOf(text),
        text: deflateSync(text),
      })
    }
    return id
  }

  /** Up to 0.3.0, all crashes in a stripped library were one issue. That keeps the addresses which it has. */
  #issueIdOf(report: Report, signature: string, simulated: boolean): string {
    const idOf = (text: string): string => hashOf(`${simulated} ${text}`, 10)
    if (withoutAddresses(signature) === signature) return idOf(signature)
    const issue = idOf(withoutAddresses(signature))
    const traces = this.store.all<{ trace: string }>(
      `SELECT DISTINCT trace FROM crashes WHERE issue = :issue ORDER BY occurredAt DESC LIMIT ${COMPARED_TRACES}`,
      { issue },
    )
    const hasIt = traces.some(
      ({ trace }) => crashOf({ ...report, text: this.text(trace) }, null).signature === signature,
    )
    return hasIt ? issue : idOf(signature)
  }

  #issueFor(report: Report, name: string | null, simulated: boolean): string {
    const { kind, signature, rootCause, exception, signal, message, culprit, topFrame, stack } = crashOf(report, null)
    const id = this.#issueIdOf(report, signature, simulated)
    const cause = rootCause === 'android.os.RemoteException' ? exception : rootCause
    const said =
      stack.findLast((line) => line.startsWith(`Caused by: ${cause}: `))?.slice(`Caused by: ${cause}: `.length) ??
      message
    const location = kind === 'native' ? strippedLocation(stack, appOf(report.process)) : null
    this.store.run(
      `INSERT INTO issues (id, signature, kind, package, title, message, culprit) VALUES (:id, :signature, :kind, :name, :title, :message, :culprit)
       ON CONFLICT DO UPDATE SET movedTo = NULL WHERE movedTo IS NOT NULL`,
      {
        id,
        signature,
        kind,
        name,
        culprit: location ?? culprit ?? (said && kind === 'java' ? null : topFrame),
        title: cause ?? signal ?? CRASH_KIND_NAMES[kind],
        message: said?.split('\n')[0]?.slice(0, 500) ?? null,
      },
    )
    return id
  }
}
