// What a device has recorded by itself, for the crashes that its log no longer holds and the traces that it never held.
import {
  appOf,
  commands,
  type DropboxEntry,
  exitReport,
  isCrashTag,
  LOW_MEMORY,
  parseDropbox,
  parseDropboxHeading,
  parseExitInfo,
} from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/service.ts'
import { noteKill } from './coverage.ts'
import type { CrashHistory, Sighting } from './history.ts'

const ANDROID_11 = 30
/** So many mean that the device is gone or stuck. */
const MAX_FAILURES = 5

export interface CatchUp {
  device: Device
  deviceKey: number
  history: CrashHistory
  /** Is given the crashes that it has learnt something of. */
  found(ids: number[]): void
  /** Runs a command under a deadline. */
  run(argv: readonly string[]): Promise<string>
}

export function placeOf(
  { device, deviceKey }: Pick<CatchUp, 'device' | 'deviceKey'>,
  time: number,
): Pick<Sighting, 'deviceKey' | 'serial' | 'simulated' | 'time' | 'timeText'> {
  return { deviceKey, serial: device.serial, simulated: device.simulated, time, timeText: device.zone.formatIso(time) }
}

/** dumpsys exits with 0 when a service is missing or too slow. */
function checked(dump: string, heading: string): string {
  if (dump.includes(heading) && !/^\*\*\* SERVICE .* DUMP TIMEOUT/m.test(dump)) return dump
  throw new DroidDeckError(
    'APP_FAILED',
    `dumpsys answered: ${dump.trim().split('\n').at(-1)?.slice(0, 200) || 'nothing'}`,
  )
}

export async function listAllOfDropbox(run: CatchUp['run']): Promise<(DropboxEntry & { isLost: boolean })[]> {
  const lines = checked(await run(commands.dropboxList), 'Drop box contents').split('\n')
  return lines.flatMap((line) => {
    const entry = parseDropboxHeading(line)
    return entry ? { ...entry, isLost: line.includes('(contents lost)') } : []
  })
}

/** Its entries that tell of crashes. */
export async function listDropbox(run: CatchUp['run']): Promise<DropboxEntry[]> {
  return (await listAllOfDropbox(run)).flatMap(({ isLost: _, ...entry }) => (isCrashTag(entry.tag) ? entry : []))
}

async function readEntry(catchUp: CatchUp, entry: DropboxEntry): Promise<void> {
  const { device, history, run, found } = catchUp
  const reports = parseDropbox(checked(await run(commands.dropboxPrint(entry)), 'Drop box contents'))
  const sightings = reports.flatMap((report): Sighting[] => {
    // A tombstone is added again at each boot, so its own time counts.
    const time = device.zone.parse(report.time ?? '', device.now()) ?? device.zone.parse(entry.time, device.now())
    return time === null ? [] : [{ ...report, source: 'dropbox', ...placeOf(catchUp, time) }]
  })
  found(history.record(sightings))
}

/** Only the entries that are new, since all of dropbox could be 10 MB each time. One that fails holds up no other. */
export async function readDropbox(catchUp: CatchUp): Promise<void> {
  const {
    deviceKey,
    history: { store },
    run,
  } = catchUp
  const listed = await listDropbox(run)
  const failures: unknown[] = []
  for (const [name, [entry, ...sameSecond]] of Map.groupBy(listed, ({ time, tag }) => `${time} ${tag}`)) {
    const values = { deviceKey, entry: `${name} ${sameSecond.length}` }
    if (!entry || failures.length >= MAX_FAILURES) continue
    if (store.all('SELECT 1 FROM dropboxEntries WHERE deviceKey = :deviceKey AND entry = :entry', values)[0]) continue
    await readEntry(catchUp, entry).then(
      () => store.run('INSERT OR IGNORE INTO dropboxEntries VALUES (:deviceKey, :entry)', values),
      (error: unknown) => failures.push(error),
    )
  }
  if (failures.length > 0) throw failures[0]
}

/** Dropbox leaves out the repeats of a crash loop. This list has them, though without their stacks. */
export async function readExits(catchUp: CatchUp): Promise<void> {
  const { device, deviceKey, history, run, found } = catchUp
  if ((device.sdk ?? 0) < ANDROID_11) return
  const { serial, simulated, zone } = device
  const exits = parseExitInfo(checked(await run(commands.exitInfo), 'PROCESS EXIT INFO')).flatMap((exit) => {
    const at = zone.parse(exit.time, device.now())
    return at === null ? [] : { ...exit, at, package: exit.package ?? appOf(exit.process) ?? exit.process }
  })
  history.store.transaction(() => {
    for (const { pid, process, at, importance, package: name } of exits.filter(({ reason }) => reason === LOW_MEMORY)) {
      noteKill(history.store, {
        deviceKey,
        serial,
        simulated,
        pid,
        process,
        package: name,
        at,
        importance,
        time: zone.formatIso(at),
      })
    }
  })
  const sightings = exits.flatMap((exit): Sighting[] => {
    const report = exitReport(exit)
    return report ? [{ ...report, package: exit.package, source: 'exit', ...placeOf(catchUp, exit.at) }] : []
  })
  found(history.record(sightings))
}
