// What differs between two reports.
import { versionText } from '../apps/service.ts'
import { kilobytes } from './describe.ts'
import type { Finding, HealthReport } from './report.ts'

const FACTS = {
  fingerprint: ({ device }) => device?.fingerprint,
  appVersion: ({ perf }) => perf && versionText(perf.snapshot.app),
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

export interface ReportChanges {
  newIssues: string[]
  /** An issue of a section that the later report lacks is not among them: nobody knows whether it has gone. */
  goneIssues: string[]
  facts: { fact: keyof typeof FACTS; from: string; to: string }[]
  newTags: string[]
}

export function changesBetween(earlier: HealthReport, later: HealthReport): ReportChanges {
  const missingFrom = ({ findings }: HealthReport, { section, key }: Finding): boolean =>
    !findings.some((other) => other.section === section && other.key === key)
  const facts = Object.entries(FACTS).flatMap(([fact, read]) => {
    const [from = null, to = null] = [read(earlier), read(later)]
    return from === null || to === null || from === to
      ? []
      : { fact: fact as keyof typeof FACTS, from: `${from}`, to: `${to}` }
  })
  const known = earlier.logcat?.byTag.map(({ tag }) => tag)
  return {
    newIssues: later.findings.filter((finding) => missingFrom(earlier, finding)).map(({ message }) => message),
    goneIssues: earlier.findings
      .filter((finding) => later[finding.section] && missingFrom(later, finding))
      .map(({ message }) => message),
    facts,
    newTags: known ? (later.logcat?.byTag.map(({ tag }) => tag).filter((tag) => !known.includes(tag)) ?? []) : [],
  }
}
