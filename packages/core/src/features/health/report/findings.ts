// A finding with the data behind its message, from which the panel words it for a person.
import type { StoredCrash } from '../../crashes/index.ts'
import type { Diff } from '../../profiler/index.ts'
import type { Finding, HealthReport, Sections } from './report.ts'

type CrashFacts = Pick<StoredCrash, 'kind' | 'process' | 'time' | 'exception' | 'signal' | 'message' | 'rootCause'>

export interface DetailedFinding extends Finding {
  /** It is null where a count would include crashes that are not meant. */
  crashCount?: number | null
  /** The latest crash of an issue. */
  crash?: CrashFacts
  /** `diff` is null in a report of 0.3.0's, for jank since the last patrol. */
  regression?: { package: string; baseline: string; diff: Diff | null; isSinceLastPatrol: boolean }
  hasNoDevice?: boolean
}

export function crashOf(
  { crash }: HealthReport,
  { section, key }: Finding,
): Sections['crash']['crashes'][number] | null {
  return (section === 'crash' && crash?.crashes.find(({ issue }) => issue === key)) || null
}

/** The crashes of the issues that a report does not list. */
export function unlistedCrashes({ count, crashes }: Pick<Sections['crash'], 'count' | 'crashes'>): number {
  return count - crashes.reduce((sum, one) => sum + one.count, 0)
}

/** Whether a finding tells of something that happened in the covered time, and not of how the device is. */
export function isEvent(report: HealthReport, finding: Finding): boolean {
  const { section, key } = finding
  if (section === 'reboots' || section === 'coverage') return key !== 'failed'
  return section === 'crash' && (['more', 'low-memory', 'lost'].includes(key) || crashOf(report, finding) !== null)
}

/** The key of a regression is its field. */
export function isRegression({ perf }: HealthReport, { section, key }: Finding): boolean {
  return section === 'perf' && Boolean(perf?.comparison?.diffs.some(({ field }) => field === key))
}

export function withDetails(report: HealthReport, finding: Finding): DetailedFinding {
  const { section, key } = finding
  const { crash, perf, unreachable } = report
  const latest = crashOf(report, finding)
  if (latest) {
    const { kind, process, time, exception, signal, message, rootCause, count } = latest
    return { ...finding, crashCount: count, crash: { kind, process, time, exception, signal, message, rootCause } }
  }
  if (crash && section === 'crash' && key === 'more') return { ...finding, crashCount: unlistedCrashes(crash) }
  if (perf?.baseline && isRegression(report, finding)) {
    const overall = perf.comparison?.diffs.find(({ field, verdict }) => field === key && verdict === 'regression')
    const diff = overall ?? perf.sinceLastPatrol?.find(({ field }) => field === key) ?? null
    const names = { package: perf.snapshot.package, baseline: perf.baseline.label }
    return { ...finding, regression: { ...names, diff, isSinceLastPatrol: !overall } }
  }
  return unreachable?.code === 'NO_DEVICES' ? { ...finding, hasNoDevice: true } : finding
}
