// A report under the names that dsh-adb gives its fields, so that prompts and code written for it keep working.
import type { Text } from '@droiddeck/messages'
import type { CrashBuffer } from './crash-buffer.ts'
import { factLines } from './describe.ts'
import type { HealthReport, SectionName, Sections, Verdict } from './report.ts'

interface OlderFields {
  collectedAt: string
  device?: Sections['device'] & { release: string | null; memTotalKb: number | null }
  topProcesses?: { pid: string; name: string; rss: number | null }[]
  crashBuffer?: CrashBuffer
  /** The sections that could not be collected. */
  errors: { section: SectionName; message: Text }[]
  health: { verdict: Verdict; issues: Text[]; lines: string[] }
}

export function olderFields(report: HealthReport, crashBuffer: CrashBuffer | null): OlderFields {
  const { time, device, processes, findings, verdict, issues } = report
  return {
    collectedAt: time,
    ...(device && { device: { ...device, release: device.androidVersion, memTotalKb: device.memoryTotalKb } }),
    ...(processes && {
      topProcesses: processes.largest.map(({ pid, name, rssKb }) => ({ pid: String(pid), name, rss: rssKb })),
    }),
    ...(crashBuffer && { crashBuffer }),
    errors: findings
      .filter(({ key }) => key === 'failed' || key === 'unreachable')
      .map(({ section, message }) => ({ section, message })),
    health: { verdict, issues, lines: factLines(report) },
  }
}
