// Writes crashes to the store: one record for each, however many sources and processes report it.
import { createHash } from 'node:crypto'
import { deflateSync, inflateSync } from 'node:zlib'
import { appOf, crashOf, mappingIdOf, type Report, weightOf } from '@droiddeck/android'
import { Changes } from '../../kernel/changes.ts'
import type { Store } from '../../kernel/store/store.ts'

export type Source = 'log' | 'dropbox' | 'exit'

/** How far apart two sources' times for one crash may be. */
const LAG_MS = 120_000
/** A process exits only once its dialog is closed. Android closes a crash's by itself, but an ANR's may stand all night. */
const EXIT_LAG_MS: Record<Report['kind'], number> = { java: 600_000, native: 600_000, anr: 26 * 3_600_000 }
const NATIVE_MS = 60_000
const ZONE_STEP_MS = 15 * 60_000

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
  time: number
  timeText: string | null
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
  logTime: number | null
  dropboxTime: number | null
  exitTime: number | null
  fingerprint: string | null
  /** As it was reported, and as it is shown after retracing with `mapping`. */
  trace: string
  shown: string
  mapping: string | null
}

const hashOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length)

export class CrashHistory {
  readonly changes = new Changes()
  readonly store: Store

  constructor(store: Store) {
    this.store = store
  }

  row(id: number): CrashRow | null {
    return this.store.all<CrashRow>('SELECT * FROM crashes WHERE id = :id AND issue IS NOT NULL', { id })[0] ?? null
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
  show(rows: readonly [CrashRow, ...CrashRow[]], text: string, mapping: string | null): void {
    const [first] = rows
    this.#writing(() => {
      const issue = this.#issueFor({ ...first, text }, first.package, Boolean(first.simulated))
      this.store.run(
        `UPDATE crashes SET issue = :issue, shown = :shown, mapping = :mapping
         WHERE id IN (SELECT value FROM json_each(:ids)) AND issue IS NOT NULL AND trace = :trace`,
        { issue, mapping, trace: first.trace, shown: this.#keep(text), ids: JSON.stringify(rows.map(({ id }) => id)) },
      )
      for (const before of new Set(rows.map((row) => row.issue))) {
        if (before !== issue) this.store.run('UPDATE issues SET movedTo = :issue WHERE id = :before', { issue, before })
      }
    })
  }

  markSeen(id: string): void {
    this.#writing(() => this.store.run('UPDATE issues SET isSeen = TRUE WHERE id = :id', { id }))
  }

  /** A crash later than the last one known now makes it regressed. */
  setResolved(id: string, isResolved: boolean): void {
    const through = isResolved ? '(SELECT max(time) FROM crashes WHERE issue = :id)' : 'NULL'
    this.#writing(() =>
      this.store.run(`UPDATE issues SET isSeen = TRUE, resolvedThrough = ${through} WHERE id = :id`, { id }),
    )
  }

  delete(id: string): void {
    this.#writing(() => {
      this.store.run('DELETE FROM stories WHERE crash IN (SELECT id FROM crashes WHERE issue = :id)', { id })
      this.store.run('DELETE FROM notes WHERE crash IN (SELECT id FROM crashes WHERE issue = :id)', { id })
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
    const { source, time, text, kind, process, pid, thread, deviceKey, serial, simulated, timeText } = sighting
    const { versionCode = null, versionName = null, build = null, fingerprint = null } = sighting
    const facts = {
      process,
      pid,
      thread,
      versionCode,
      versionName,
      fingerprint,
      package: sighting.package ?? appOf(process),
    }
    const known = this.#sameCrash(sighting)
    if (!known) {
      const [trace, issue] = [this.#keep(text), this.#issueFor(sighting, facts.package, simulated)]
      return this.store.run(
        `INSERT INTO crashes (issue, deviceKey, serial, simulated, kind, process, package, pid, thread, time, timeText,
           ${source}Time, versionCode, versionName, build, fingerprint, trace, shown)
         VALUES (:issue, :deviceKey, :serial, :simulated, :kind, :process, :package, :pid, :thread, :time, :timeText,
           :time, :versionCode, :versionName, :build, :fingerprint, :trace, :trace)`,
        { ...facts, issue, deviceKey, serial, simulated: Number(simulated), kind, time, timeText, build, trace },
      )
    }
    const { id } = known
    const fill = Object.keys(facts).map((key) => `${key} = coalesce(${key}, :${key})`)
    this.store.run(
      `UPDATE crashes SET ${fill.join()}, ${source}Time = coalesce(${source}Time, :time),
         timeText = iif(:isCloser, :timeText, timeText), time = iif(:isCloser, :time, time) WHERE id = :id`,
      {
        ...facts,
        id,
        time,
        timeText,
        isCloser: Number(known[`${source}Time`] === null && known.logTime === null && time < known.time),
      },
    )
    if (known.issue !== null) this.#improve(id, known, text)
    return id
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

  /** A source tells of a crash once, so only its very same time is a repeat. Another source's may differ a little. */
  #sameCrash({ source, deviceKey, kind, pid, process, time }: Sighting): CrashRow | undefined {
    const find = (index: string, who: string, value: number | string | null, lag: number): CrashRow[] =>
      this.store.all(
        `SELECT * FROM crashes INDEXED BY ${index}
         WHERE deviceKey = :deviceKey AND ${who} AND kind = :kind AND time BETWEEN :time - :lag AND :time + :lag`,
        { deviceKey, kind, time, value, lag },
      )
    // Android 7's dropbox gives no pid.
    const near =
      pid === null
        ? find('crashesByTime', 'process = :value', process, LAG_MS)
        : [
            ...find('crashesByPid', 'pid = :value', pid, EXIT_LAG_MS.anr),
            ...find('crashesByPid', 'pid IS NULL AND process = :value', process, LAG_MS),
          ]
    const distance = (row: CrashRow): number => Math.abs(row.time - time)
    const isSame = (row: CrashRow): boolean => {
      // A process dies of one signal, of which libc, debuggerd, dropbox and a tombstone all tell.
      if (kind === 'native' && row.pid === pid && distance(row) < NATIVE_MS) return true
      const lag = source === 'exit' ? time - row.time : row.exitTime === row.time ? row.time - time : null
      const isLateExit = lag !== null && row.pid === pid && lag > 0 && lag <= EXIT_LAG_MS[kind]
      return row[`${source}Time`] === null && (distance(row) <= LAG_MS || isLateExit)
    }
    // dumpsys prints old times in whatever zone the device has now.
    const isRepeat = (row: CrashRow): boolean => {
      const shift = time - (row[`${source}Time`] ?? Number.NaN)
      return shift === 0 || (source !== 'log' && pid !== null && shift % ZONE_STEP_MS === 0)
    }
    const sameProcess = near.filter((row) => row.process === null || process === null || row.process === process)
    return sameProcess.find(isRepeat) ?? sameProcess.filter(isSame).sort((a, b) => distance(a) - distance(b))[0]
  }

  #keep(text: string): string {
    const id = hashOf(text, 32)
    if (this.store.all('SELECT 1 FROM traces WHERE id = :id', { id }).length === 0) {
      this.store.run('INSERT INTO traces VALUES (:id, :mappingId, :text)', {
        id,
        mappingId: mappingIdOf(text),
        text: deflateSync(text),
      })
    }
    return id
  }

  #issueFor(report: Report, name: string | null, simulated: boolean): string {
    const { kind, signature, rootCause, exception, signal, message, culprit, topFrame, stack } = crashOf(report, null)
    const id = hashOf(`${simulated} ${signature}`, 10)
    const cause = rootCause === 'android.os.RemoteException' ? exception : rootCause
    const said =
      stack.findLast((line) => line.startsWith(`Caused by: ${cause}: `))?.slice(`Caused by: ${cause}: `.length) ??
      message
    this.store.run(
      `INSERT INTO issues (id, signature, kind, package, title, message, culprit) VALUES (:id, :signature, :kind, :name, :title, :message, :culprit)
       ON CONFLICT DO UPDATE SET movedTo = NULL WHERE movedTo IS NOT NULL`,
      {
        ...{ id, signature, kind, name, culprit: culprit ?? (said && kind === 'java' ? null : topFrame) },
        title: cause ?? signal ?? { java: 'Java crash', native: 'Native crash', anr: 'ANR' }[kind],
        message: said?.split('\n')[0]?.slice(0, 500) ?? null,
      },
    )
    return id
  }
}
