// A report under the names that dsh-adb gives its fields, so that prompts and code written for it keep working.
import type { DeviceLog } from '../logs/index.ts'
import { type CrashBuffer, readCrashBuffer } from './crash-buffer.ts'
import { factLines } from './describe.ts'
import type { HealthReport, SectionName, Sections, Verdict } from './report.ts'

export interface OlderFields {
  collectedAt: string
  device?: Sections['device'] & { release: string | null; memTotalKb: number | null }
  topProcesses?: { pid: string; name: string; rss: number | null }[]
  crashBuffer?: CrashBuffer
  /** The sections that could not be collected. */
  errors: { section: SectionName; message: string }[]
  health: { verdict: Verdict; issues: string[]; lines: string[] }
}

export async function olderFields(
  report: HealthReport,
  log: () => DeviceLog,
  tail: number,
  signal: AbortSignal,
): Promise<OlderFields> {
  const { time, device, processes, crash, findings, verdict, issues } = report
  return {
    collectedAt: time,
    ...(device && { device: { ...device, release: device.androidVersion, memTotalKb: device.memoryTotalKb } }),
    ...(processes && {
      topProcesses: processes.largest.map(({ pid, name, rssKb }) => ({ pid: String(pid), name, rss: rssKb })),
    }),
    ...(crash && { crashBuffer: await readCrashBuffer(log(), { fromSeq: 1, chainCount: tail }, signal) }),
    errors: findings
      .filter(({ key }) => key === 'failed' || key === 'unreachable')
      .map(({ section, message }) => ({ section, message })),
    health: { verdict, issues, lines: factLines(report) },
  }
}
