import { API, appOf, commands, exitReport, isBefore, LOW_MEMORY, parseExitInfo } from '@droiddeck/android'
import type { CrashReport } from '../history/crash-row.ts'
import { type StoredKill, saveKill } from '../history/kills.ts'
import { type CatchUp, checkedDump } from './catch-up.ts'
import { RecordDating } from './record-dating.ts'
import { originOf } from './watched-log.ts'

/** Dropbox leaves out the repeats of a crash loop. The list of exits has them, though without their stacks. */
export async function readExits(catchUp: CatchUp): Promise<void> {
  const { device, history, run, onStored } = catchUp
  if (isBefore(API.android11, device.sdk)) return
  const dating = await RecordDating.start(catchUp, 'exit')
  const exits = parseExitInfo(checkedDump(await run(commands.exitInfo), 'PROCESS EXIT INFO'))
  const kills: StoredKill[] = []
  const reports: CrashReport[] = []
  for (const exit of exits) {
    const time = device.zone.parse(exit.time, device.now())
    if (time === null) continue
    const name = exit.package ?? appOf(exit.process) ?? exit.process
    const facts = { ...originOf(catchUp, time), ...(await dating.date(time)), package: name }
    if (exit.reason === LOW_MEMORY) kills.push({ ...exit, ...facts })
    const report = exitReport(exit)
    if (report) reports.push({ ...report, ...facts, source: 'exit' })
  }
  const ids = history.store.transaction(() => {
    for (const kill of kills) saveKill(history.store, kill)
    dating.finish()
    return history.record(reports)
  })
  onStored(ids)
}
