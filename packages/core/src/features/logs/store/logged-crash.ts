import type { Crash } from '@droiddeck/android'
import { appOf, CrashAssembler, crashOf, type DeviceZone, isUiautomatorCrash } from '@droiddeck/android'
import type { CrashLineRow } from './marked-rows.ts'

/** `cursor` is its first line in the log. */
export type LoggedCrash = Crash & { cursor: string }

/** The first crash of a package that these lines report. */
export function firstCrashAmong(lines: readonly CrashLineRow[], name: string, zone: DeviceZone): LoggedCrash | null {
  const assembler = new CrashAssembler<CrashLineRow>()
  for (const line of lines) assembler.add(line)
  const report = assembler
    .takeClosed(true)
    .filter((one) => !isUiautomatorCrash(one))
    .find(({ process, first }) => appOf(process) === name || first.process.package === name)
  return report ? { ...crashOf(report, zone.formatIso(report.first.time)), cursor: report.first.cursor } : null
}
