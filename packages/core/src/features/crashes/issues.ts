// Reads the crash history.
import { type Crash, type CrashKind, crashOf } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { AppBuild, CrashHistory, CrashRow, Source } from './history.ts'

const TREND_BUCKETS = 24
const SOURCES: readonly Source[] = ['log', 'dropbox', 'exit']

export interface IssueFilter {
  deviceKey?: number
  simulated?: boolean
  package?: string
  since?: number
  issue?: string
}

export interface Issue {
  id: string
  signature: string
  kind: CrashKind
  package: string | null
  title: string
  message: string | null
  culprit: string | null
  /** `new` until a person has opened it. */
  status: 'new' | 'open' | 'resolved' | 'regressed'
  count: number
  firstSeen: string | null
  lastSeen: string | null
  /** The earliest first. */
  versions: (Omit<AppBuild, 'build'> & { count: number })[]
  devices: string[]
}

export interface StoredCrash extends Crash, AppBuild {
  id: number
  issue: string | null
  serial: string
  package: string | null
  fingerprint: string | null
  sources: Source[]
  retraced: boolean
  /** Why it has no stack. */
  problem: string | null
}

const CONDITIONS: Record<keyof IssueFilter, string> = {
  deviceKey: 'deviceKey = :deviceKey',
  simulated: 'simulated = :simulated',
  package: 'package = :package',
  since: 'time >= :since',
  issue: 'issue = :issue',
}

function whereOf(filter: IssueFilter): { where: string; values: Record<string, string | number> } {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined)
  return {
    where: ['issue IS NOT NULL', ...given.map(([key]) => CONDITIONS[key as keyof IssueFilter])].join(' AND '),
    values: Object.fromEntries(given.map(([key, value]) => [key, typeof value === 'boolean' ? Number(value) : value])),
  }
}

/** The newest first. */
export function crashRows(
  { store }: CrashHistory,
  filter: IssueFilter,
  limit: number,
  order: 'DESC' | 'ASC' = 'DESC',
): CrashRow[] {
  const { where, values } = whereOf(filter)
  return store.all(`SELECT * FROM crashes WHERE ${where} ORDER BY time ${order} LIMIT :limit`, { ...values, limit })
}

/** The one seen last comes first. */
export function listIssues(
  history: CrashHistory,
  filter: IssueFilter,
  limit: number,
): { issues: Issue[]; total: number } {
  const { store } = history
  const { where, values } = whereOf(filter)
  const all = store.all<{ issue: string; last: number }>(
    `SELECT issue, max(time) AS last FROM crashes INDEXED BY crashesByIssue WHERE ${where} GROUP BY issue ORDER BY last DESC`,
    values,
  )
  const issues = all.slice(0, limit).flatMap(({ issue: id, last }): Issue[] => {
    type Stored = Omit<Issue, 'status'> & { isSeen: number; resolvedThrough: number | null; movedTo: null }
    const [stored] = store.all<Stored>('SELECT * FROM issues WHERE id = :id', { id })
    if (!stored) return []
    const { isSeen, resolvedThrough, movedTo: _, ...described } = stored
    const own = { ...filter, issue: id }
    const parts = store.all<Omit<AppBuild, 'build'> & { serial: string; count: number }>(
      `SELECT versionCode, versionName, serial, count(*) AS count FROM crashes INDEXED BY crashesByVersion WHERE ${whereOf(own).where}
       GROUP BY versionCode, versionName, serial ORDER BY min(time)`,
      whereOf(own).values,
    )
    const countOf = (some: { count: number }[]): number => some.reduce((sum, { count }) => sum + count, 0)
    const versions = Map.groupBy(parts, ({ versionCode, versionName }) => `${versionCode} ${versionName}`).values()
    return [
      {
        ...described,
        status:
          resolvedThrough === null ? (isSeen ? 'open' : 'new') : last > resolvedThrough ? 'regressed' : 'resolved',
        count: countOf(parts),
        firstSeen: crashRows(history, own, 1, 'ASC')[0]?.timeText ?? null,
        lastSeen: crashRows(history, own, 1)[0]?.timeText ?? null,
        versions: [...versions].map((same) => ({
          versionCode: same[0]?.versionCode ?? null,
          versionName: same[0]?.versionName ?? null,
          count: countOf(same),
        })),
        devices: [...new Set(parts.map(({ serial }) => serial))],
      },
    ]
  })
  return { issues, total: all.length }
}

/** An issue's crashes in each of equal stretches that end at `to`. */
export function trendOf({ store }: CrashHistory, filter: IssueFilter, to: number, spanMs: number): number[] {
  const { where, values } = whereOf(filter)
  const counts = new Array<number>(TREND_BUCKETS).fill(0)
  const sql = `SELECT count(*) AS count FROM crashes INDEXED BY crashesByIssue WHERE ${where} AND time > :after AND time <= :through`
  const edge = (index: number): number =>
    index === TREND_BUCKETS ? Number.MAX_SAFE_INTEGER : to - spanMs + (index * spanMs) / TREND_BUCKETS
  return counts.map(
    (_, index) =>
      store.all<{ count: number }>(sql, { ...values, after: edge(index), through: edge(index + 1) })[0]?.count ?? 0,
  )
}

/** Retracing, or a trace that came later, may have moved an issue's crashes. Its old id leads to them. */
export function findIssue(history: CrashHistory, given: string): Issue {
  const visited = new Set<string>()
  for (let id: string | null | undefined = given; id && history.store.exists && !visited.has(id); ) {
    visited.add(id)
    const [issue] = listIssues(history, { issue: id }, 1).issues
    if (issue) return issue
    id = history.store.all<{ movedTo: string | null }>('SELECT movedTo FROM issues WHERE id = :id', { id })[0]?.movedTo
  }
  throw new DroidDeckError('ISSUE_NOT_FOUND', `There is no issue ${given}. adb_crash_history lists them.`)
}

function whyNoStack({ kind, logTime, dropboxTime }: CrashRow): string {
  if (logTime === null && dropboxTime === null)
    return "Only Android's list of exits tells of it, and that holds no stack."
  if (kind !== 'anr') return 'Its report had no stack.'
  return dropboxTime === null
    ? 'No trace was found. Only root can read /data/anr, and dropbox has no copy so far.'
    : 'Android could not dump its threads.'
}

export function storedCrash(history: CrashHistory, row: CrashRow): StoredCrash {
  const { id, issue, serial, versionCode, versionName, build, fingerprint } = row
  const crash = crashOf({ ...row, text: history.text(row.shown) }, row.timeText)
  return {
    ...{ ...crash, id, issue, serial, package: row.package, versionCode, versionName, build, fingerprint },
    sources: SOURCES.filter((source) => row[`${source}Time`] !== null),
    retraced: row.mapping !== null,
    problem: crash.topFrame === null ? whyNoStack(row) : null,
  }
}
