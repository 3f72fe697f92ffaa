// What a device has recorded by itself, for the crashes that its log no longer holds and the traces that it never held.
import { API, appOf, commands, exitReport, isBefore, LOW_MEMORY, parseExitInfo } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { noteKill } from './coverage.ts'
import type { Sighting } from './history.ts'
import { RecordDating, type RecordReader } from './record-dating.ts'

export interface CatchUp extends RecordReader {
  /** Is given the crashes that it has learnt something of. */
  found(ids: number[]): void
}

export function originOf(
  { log: { device }, deviceKey }: Pick<CatchUp, 'log' | 'deviceKey'>,
  time: number,
): Pick<Sighting, 'deviceKey' | 'serial' | 'simulated' | 'time'> & { timeText: string } {
  return { deviceKey, serial: device.serial, simulated: device.simulated, time, timeText: device.zone.formatIso(time) }
}

/** dumpsys exits with 0 when a service is missing or too slow. */
export function checkedDump(dump: string, heading: string): string {
  if (dump.includes(heading) && !/^\*\*\* SERVICE .* DUMP TIMEOUT/m.test(dump)) return dump
  throw new DroidDeckError(
    'APP_FAILED',
    `dumpsys answered: ${dump.trim().split('\n').at(-1)?.slice(0, 200) || 'nothing'}`,
  )
}

/** Dropbox leaves out the repeats of a crash loop. This list has them, though without their stacks. */
export async function readExits(catchUp: CatchUp): Promise<void> {
  const { log, history, run, found } = catchUp
  if (isBefore(API.android11, log.device.sdk)) return
  const dating = await RecordDating.start(catchUp, 'exit')
  const exits = parseExitInfo(checkedDump(await run(commands.exitInfo), 'PROCESS EXIT INFO')).flatMap((exit) => {
    const time = log.zone.parse(exit.time, log.now())
    if (time === null) return []
    const name = exit.package ?? appOf(exit.process) ?? exit.process
    return { exit, facts: { ...originOf(catchUp, time), ...dating.date(time), package: name } }
  })
  const ids = history.store.transaction(() => {
    for (const { exit, facts } of exits) if (exit.reason === LOW_MEMORY) noteKill(history.store, { ...exit, ...facts })
    const sightings = exits.flatMap(({ exit, facts }): Sighting[] => {
      const report = exitReport(exit)
      return report ? [{ ...report, ...facts, source: 'exit' }] : []
    })
    dating.finish()
    return history.record(sightings)
  })
  found(ids)
}
