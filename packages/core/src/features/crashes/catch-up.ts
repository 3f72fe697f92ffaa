// What a device has recorded by itself, for the crashes that its log no longer holds and the traces that it never held.
import {
  appOf,
  type CrashKind,
  commands,
  EXIT_REASONS,
  isCrashTag,
  parseDropbox,
  parseDropboxHeading,
  parseExitInfo,
} from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/service.ts'
import { noteKill } from './coverage.ts'
import type { CrashHistory, Sighting } from './history.ts'

const ANDROID_11 = 30
const KINDS: readonly CrashKind[] = ['java', 'native', 'anr']

export interface CatchUp {
  device: Device
  deviceKey: number
  history: CrashHistory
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

/** Gives the ids of the crashes that it learnt something of. Printing all of dropbox could be 10 MB each time. */
export async function readDropbox(catchUp: CatchUp): Promise<number[]> {
  const { device, deviceKey, history, run } = catchUp
  const listed = checked(await run(commands.dropboxList), 'Drop box contents')
    .split('\n')
    .flatMap((line) => parseDropboxHeading(line) ?? [])
  const ids: number[] = []
  for (const [name, same] of Map.groupBy(listed, ({ time, tag }) => `${time} ${tag}`)) {
    const [entry] = same
    const values = { deviceKey, entry: `${name} ${same.length}` }
    const isRead = (): boolean =>
      history.store.all('SELECT 1 FROM dropboxEntries WHERE deviceKey = :deviceKey AND entry = :entry', values).length >
      0
    if (!entry || !isCrashTag(entry.tag) || isRead()) continue
    const reports = parseDropbox(checked(await run(commands.dropboxPrint(entry)), 'Drop box contents'))
    const sightings = reports.flatMap((report): Sighting[] => {
      // A tombstone is added again at each boot, so its own time counts.
      const time = device.zone.parse(report.time ?? '', device.now()) ?? device.zone.parse(entry.time, device.now())
      return time === null ? [] : [{ ...report, source: 'dropbox', ...placeOf(catchUp, time) }]
    })
    ids.push(...history.record(sightings))
    history.store.run('INSERT OR IGNORE INTO dropboxEntries VALUES (:deviceKey, :entry)', values)
  }
  return ids
}

/** Dropbox leaves out the repeats of a crash loop. This list has them, though without their stacks. */
export async function readExits(catchUp: CatchUp): Promise<number[]> {
  const { device, deviceKey, history, run } = catchUp
  if ((device.sdk ?? 0) < ANDROID_11) return []
  const exits = parseExitInfo(checked(await run(commands.exitInfo), 'PROCESS EXIT INFO'))
  const sightings = history.store.transaction(() =>
    exits.flatMap(({ pid, process, reason, description, ...exit }): Sighting[] => {
      const time = device.zone.parse(exit.time, device.now())
      if (time === null) return []
      const name = exit.package ?? appOf(process) ?? process
      if (reason === EXIT_REASONS.lowMemory) {
        const { serial, simulated } = device
        noteKill(history.store, {
          deviceKey,
          serial,
          simulated,
          pid,
          process,
          package: name,
          at: time,
          time: device.zone.formatIso(time),
        })
      }
      const kind = KINDS.find((one) => EXIT_REASONS[one] === reason)
      const text =
        kind === 'anr' && description
          ? `Reason: ${description.replace(/^(bg anr|user request after error): ?/, '')}`
          : ''
      return kind
        ? [{ kind, process, pid, thread: null, text, package: name, source: 'exit', ...placeOf(catchUp, time) }]
        : []
    }),
  )
  return history.record(sightings)
}
