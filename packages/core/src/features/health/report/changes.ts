// What differs between two reports.

import type { Text } from '@droiddeck/messages'
import { versionText } from '../../apps/index.ts'
import { crashOf, type DetailedFinding, isEvent, isRegression, withDetails } from './findings.ts'
import { kilobytes } from './kilobytes.ts'
import type { Finding, HealthReport, SavedReport } from './report.ts'

const FACTS = {
  fingerprint: ({ device }) => device?.fingerprint,
  appVersion: ({ perf }) => perf && String(versionText(perf.snapshot.app)),
  pss: ({ perf }) => perf?.snapshot.meminfo && kilobytes(perf.snapshot.meminfo.totalPssKb),
  crashes: ({ crash }) => crash?.count,
  warnings: ({ logcat }) => logcat?.total,
  storage: ({ storage }) => storage && `${storage.usePercent}% (${kilobytes(storage.usedKb)})`,
  battery: ({ battery }) => battery?.levelPercent?.toString().concat('%'),
  temperature: ({ battery }) => battery?.temperatureC?.toString().concat(' °C'),
  thermalStatus: ({ battery }) => battery?.thermalStatus,
  focus: ({ dialog }) => dialog?.focus,
  largestProcess: ({ processes }) => processes?.largest[0]?.name,
} satisfies Record<string, (report: HealthReport) => string | number | null | undefined>

type Fact = keyof typeof FACTS

export interface ReportChanges {
  /** What has happened, or gone wrong, since the earlier one. */
  newFindings: DetailedFinding[]
  /** What was wrong, has been checked again, and is not. A crash or a reboot stays true, so it is never among them. */
  goneFindings: DetailedFinding[]
  facts: { fact: Fact; from: string; to: string }[]
  newTags: string[]
}

const has = ({ findings }: HealthReport, { section, key }: Finding): boolean =>
  findings.some((other) => other.section === section && other.key === key)

/** Whether `report` checked for the trouble that `other` found. */
function checkedFor(report: HealthReport, other: HealthReport, finding: Finding): boolean {
  if (finding.key === 'unreachable') return true
  if (!report[finding.section]) return false
  if (finding.section !== 'perf') return true
  const isSameBaseline = report.perf?.baseline?.id === other.perf?.baseline?.id
  return report.package === other.package && (isSameBaseline || !isRegression(other, finding))
}

/** Whether an event that `later` found is new. The two reports may cover some of the same time. */
function happenedAfter(earlier: HealthReport, later: HealthReport, finding: Finding): boolean {
  const crash = crashOf(later, finding)
  // Ids also order a crash that was found late.
  if (crash && earlier.crash?.lastId !== undefined) return crash.id > earlier.crash.lastId
  if (finding.at !== undefined) return finding.at > Date.parse(earlier.time)
  const known = crashOf(earlier, finding)
  if (crash && known) return crash.id > known.id
  return (
    !has(earlier, finding) &&
    (later.kind === 'patrol' || (earlier.kind === 'report' && Boolean(earlier[finding.section])))
  )
}

function newFindings(earlier: SavedReport, later: SavedReport): DetailedFinding[] {
  return later.findings.flatMap((finding) => {
    const detailed = withDetails(later, finding)
    if (!isEvent(later, finding)) return !has(earlier, finding) && checkedFor(earlier, later, finding) ? detailed : []
    if (later.previousId === earlier.id) return detailed
    if (!happenedAfter(earlier, later, finding)) return []
    // Only the latest of those that it counts is known to be new.
    return detailed.crashCount ? { ...detailed, crashCount: null } : detailed
  })
}

function isComparable(fact: Fact, earlier: HealthReport, later: HealthReport): boolean {
  // A patrol counts in a stretch of its own, of any length.
  if (fact === 'crashes' || fact === 'warnings') return earlier.kind === 'report' && later.kind === 'report'
  return (fact !== 'appVersion' && fact !== 'pss') || earlier.package === later.package
}

function newTags(earlier: HealthReport, later: HealthReport): string[] {
  if (!earlier.logcat || !later.logcat || earlier.kind !== later.kind) return []
  const { byTag: known, total } = earlier.logcat
  const wasCut = known.reduce((sum, { count }) => sum + count, 0) < total
  return later.logcat.byTag
    .slice(0, wasCut ? known.length : undefined)
    .map(({ tag }) => tag)
    .filter((tag) => !known.some((other) => other.tag === tag))
}

export function changesBetween(earlier: SavedReport, later: SavedReport): ReportChanges {
  const facts = (Object.keys(FACTS) as Fact[]).flatMap((fact) => {
    const from = FACTS[fact](earlier) ?? null
    const to = FACTS[fact](later) ?? null
    const hasChanged = from !== null && to !== null && from !== to
    return hasChanged && isComparable(fact, earlier, later) ? { fact, from: `${from}`, to: `${to}` } : []
  })
  return {
    newFindings: newFindings(earlier, later),
    goneFindings: earlier.findings
      .filter((finding) => !isEvent(earlier, finding) && !has(later, finding) && checkedFor(later, earlier, finding))
      .map((finding) => withDetails(earlier, finding)),
    facts,
    newTags: newTags(earlier, later),
  }
}

/** What `compareToLast` adds to a patrol. */
export interface Delta extends Pick<ReportChanges, 'facts' | 'newTags'> {
  previous: Pick<SavedReport, 'id' | 'time' | 'verdict'>
  newIssues: Text[]
  goneIssues: Text[]
  /** The regressions of both patrols that have grown by more than noise. */
  worsened: { field: string; from: number; to: number }[]
}

export function deltaBetween(earlier: SavedReport, later: SavedReport): Delta {
  const { newFindings, goneFindings, ...changes } = changesBetween(earlier, later)
  const worsened = (later.perf?.comparison?.diffs ?? []).flatMap(({ field, to, floor, verdict }) => {
    const before = earlier.perf?.comparison?.diffs.find((diff) => diff.field === field)
    const isWorse = before?.verdict === 'regression' && verdict === 'regression' && to - before.to >= (floor ?? 0)
    return isWorse ? { field, from: before.to, to } : []
  })
  return {
    previous: { id: earlier.id, time: earlier.time, verdict: earlier.verdict },
    newIssues: newFindings.map(({ message }) => message),
    goneIssues: goneFindings.map(({ message }) => message),
    worsened,
    ...changes,
  }
}
