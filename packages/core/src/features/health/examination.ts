// What an examination leaves to be saved, whether or not the device answered.
import { toDroidDeckError } from '../../kernel/error.ts'
import type { MarkOwner } from './marks.ts'
import { messages } from './messages.ts'
import type { Finding, HealthReport, PatrolMark, SectionName } from './report/report.ts'

export interface Examination {
  report: HealthReport
  deviceKey: number | null
  /** It is null if this must not count as the last patrol, since the next would then pass over what this one missed. */
  mark: { owner: MarkOwner; value: PatrolMark } | null
}

interface Subject extends Pick<HealthReport, 'kind' | 'serial' | 'simulated' | 'package'> {
  sections: readonly SectionName[]
}

export function reportOf(subject: Subject, parts: Partial<HealthReport> & { findings: Finding[] }): HealthReport {
  const { findings, ...rest } = parts
  return {
    version: 1,
    kind: subject.kind,
    time: new Date().toISOString(),
    since: null,
    serial: subject.serial,
    simulated: subject.simulated,
    package: subject.package,
    verdict: findings.length > 0 ? 'attention' : 'ok',
    issues: findings.map(({ message }) => message),
    skipped: [],
    findings,
    unreachable: null,
    ...rest,
  }
}

export function unreachable(subject: Subject, deviceKey: number | null, cause: unknown): Examination {
  const { code, wording } = toDroidDeckError(cause)
  const report = reportOf(subject, {
    ...Object.fromEntries(subject.sections.map((name) => [name, null])),
    findings: [{ section: 'device', key: 'unreachable', message: messages.unreachable({ reason: wording }) }],
    unreachable: { code, message: wording },
  })
  return { report, deviceKey, mark: null }
}
