// Where each patrol stopped. No patrol moves another's mark, so none takes a crash from another.
import type { Caller } from '../../kernel/calls/caller.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { PatrolMark } from './report/report.ts'

/** Every conversation and connection leaves a mark, so those that are not used again have to go. */
const UNUSED_MS = 90 * 24 * 3_600_000
/** The series of the marks that all workspaces shared, up to 0.3.0. */
const SHARED_SERIES = ''
/** After the upgrade, a job that has patrolled once may yet prove to be a regular one. A daily job has by then. */
const UPGRADE_MS = 25 * 3_600_000

export interface MarkOwner {
  /** The kind of caller and the package. An agent never moves a person's mark, whatever name it gives. */
  round: string
  /** A name or a workspace. A caller that is new to it, such as a scheduled agent's next run, continues its latest. */
  series: string
  callerId: string
  /** A job on the command line never continues from one that has run again, which would take every crash from it. */
  isJob: boolean
}

export interface StoredMark {
  mark: PatrolMark
  /** The patrol that left the mark. It is null if that is not known. */
  reportId: number | null
}

export function markOwner(caller: Caller, name: string | undefined, app: string | null): MarkOwner {
  // `droiddeck patrol` appends `#` and its job to the id of the person at the terminal.
  const audience = caller.kind === 'agent' ? 'agent' : caller.id.replace(/#.*/, '')
  const isJob = audience === 'person:terminal'
  // The folder in which a panel's server was started is nothing that its user chose.
  const unnamed = audience === 'agent' || isJob ? `workspace:${caller.workspace}` : 'panel'
  return { round: `${audience} ${app ?? ''}`, series: name ? `name:${name}` : unnamed, callerId: caller.id, isJob }
}

export function lastMark(store: Store, deviceKey: number, owner: MarkOwner): StoredMark | null {
  const [row] = store.all<{ mark: string; reportId: number | null }>(
    `SELECT mark, reportId FROM patrolMarks WHERE deviceKey = :deviceKey AND round = :round AND series IN (:series, :shared)
       AND (callerId = :callerId OR NOT (:isJob AND isRepeated))
     ORDER BY callerId = :callerId DESC, :isJob AND series = :shared AND savedAt > :upgradedAfter DESC,
       series = :series DESC, reportId DESC LIMIT 1`,
    { deviceKey, ...owner, isJob: Number(owner.isJob), shared: SHARED_SERIES, upgradedAfter: Date.now() - UPGRADE_MS },
  )
  return row ? { mark: JSON.parse(row.mark), reportId: row.reportId } : null
}

/** Where any patrol of the same round last stopped. */
export function latestOfRound(store: Store, deviceKey: number, { round }: MarkOwner): PatrolMark | null {
  const [row] = store.all<{ mark: string }>(
    'SELECT mark FROM patrolMarks WHERE deviceKey = :deviceKey AND round = :round ORDER BY reportId DESC LIMIT 1',
    { deviceKey, round },
  )
  return row ? JSON.parse(row.mark) : null
}

export function saveMark(store: Store, deviceKey: number, owner: MarkOwner, { mark, reportId }: StoredMark): void {
  const { round, series, callerId } = owner
  const now = Date.now()
  store.run(
    `INSERT INTO patrolMarks VALUES (:deviceKey, :round, :series, :callerId, :mark, :reportId, :now, FALSE)
     ON CONFLICT DO UPDATE SET mark = :mark, reportId = :reportId, savedAt = :now, isRepeated = TRUE`,
    { deviceKey, round, series, callerId, mark: JSON.stringify(mark), reportId, now },
  )
  store.run(
    `DELETE FROM patrolMarks
     WHERE deviceKey = :deviceKey AND round = :round AND series IN (:series, :shared) AND savedAt < :before`,
    { deviceKey, round, series, shared: SHARED_SERIES, before: now - UNUSED_MS },
  )
}
