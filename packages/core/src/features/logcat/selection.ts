// Which logs a call means.
import { DeviceZone } from '@droiddeck/android'
import { type Message, sentences } from '@droiddeck/messages'
import type { ErrorCode } from '../../error-codes.ts'
import type { Context } from '../../kernel/calls/context.ts'
import type { Call, Targeting } from '../../kernel/calls/tool.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Origin } from '../../kernel/ledger/operation.ts'
import { type Device, type DeviceService, deviceTargeting } from '../devices/index.ts'
import type { Clock, ListedLog, LogService, LogStatus, SourceId } from '../logs/index.ts'
import type { OpenedFile } from './files/opened-file.ts'
import { messages } from './messages.ts'
import { patiently } from './patience.ts'

const ALL = '*'
const SERIALS_IN_A_HINT = 10

interface LogServices {
  devices: DeviceService
  logs: LogService
}

export type LogContext = Pick<Context<LogServices>, 'services' | 'caller'>

export type SelectedLog =
  | { serial: string; device: Device; stored?: undefined; file?: undefined }
  | { serial: string; device?: undefined; stored: ListedLog; file?: undefined }
  | { serial: null; device?: undefined; stored?: undefined; file: OpenedFile }

export interface Failure {
  serial: string | null
  code: ErrorCode
  message: Message
}

export interface Selection {
  logs: SelectedLog[]
  failures: Failure[]
}

export type Serials = string | readonly string[] | undefined

export function failureOf(serial: string | null, cause: unknown): Failure {
  const { code, wording } = toDroidDeckError(cause)
  return { serial, code, message: wording }
}

export const namesAll = (serials: Serials): boolean => [serials].flat().includes(ALL)

export const namesSeveral = (serials: Serials): boolean => namesAll(serials) || new Set([serials].flat()).size > 1

export const selectedDevice = (device: Device): SelectedLog => ({ serial: device.serial, device })

const selectedStored = (stored: ListedLog): SelectedLog => ({ serial: stored.serial, stored })

export function isOffered({ services }: LogContext, { simulated }: { simulated: boolean }): boolean {
  return services.config.demo || !simulated
}

async function withStoredSerials(context: LogContext, error: DroidDeckError): Promise<DroidDeckError> {
  const stored = (await context.services.logs.list()).filter((log) => isOffered(context, log) && !log.isConnected)
  if (stored.length === 0) return error
  const serials = [...new Set(stored.map(({ serial }) => serial))].slice(0, SERIALS_IN_A_HINT).join(', ')
  return new DroidDeckError(error.code, sentences(error.wording, messages.storedLogs({ serials })), { cause: error })
}

/** The device that a serial means, or else the log that is stored under it. */
export async function findLog(
  context: LogContext,
  serial: string | undefined,
  signal: AbortSignal,
): Promise<SelectedLog> {
  const { devices, logs, config } = context.services
  const { defaultSerial } = context.caller
  try {
    const device = await devices.resolve(serial, defaultSerial, signal)
    // A device that has not answered, such as an unauthorized one, cannot be matched to its log but by its serial.
    const stored = device.facts ? null : await logs.findBySerial(device.serial)
    return stored && stored.lastAt !== null ? selectedStored(stored) : selectedDevice(device)
  } catch (cause) {
    const error = toDroidDeckError(cause)
    if (signal.aborted || error.code === 'MULTIPLE_DEVICES') throw cause
    const named = serial ?? (config.demo ? null : defaultSerial)
    const stored = named === null ? null : await logs.findBySerial(named)
    if (stored) return selectedStored(stored)
    throw await withStoredSerials(context, error)
  }
}

async function everyLog(context: LogContext, signal: AbortSignal): Promise<Selection> {
  const { devices, logs, config } = context.services
  // Without adb the stored logs still answer, and each has a gap that says it is not being read.
  const problem = await patiently(config, signal, (limited) => devices.list(limited)).then(
    () => null,
    (cause: unknown) => toDroidDeckError(cause),
  )
  signal.throwIfAborted()
  const offered = devices.all.filter((device) => isOffered(context, device))
  const answering = offered.filter(({ facts }) => facts)
  const stored = (await logs.list()).filter(
    (log) => isOffered(context, log) && log.lastAt !== null && !answering.some(({ id }) => id === log.deviceId),
  )
  const failures = offered
    .filter(({ facts, state }) => !facts && state !== 'disconnected')
    .map((device) => failureOf(device.serial, device.unusable()))
  const selected = [...answering.map(selectedDevice), ...stored.map(selectedStored)]
  if (problem && selected.length + failures.length === 0) throw problem
  return { logs: selected, failures }
}

/** Of several, one that cannot be found is a failure. Alone, it is an error. */
export async function selectLogs(context: LogContext, serials: Serials, signal: AbortSignal): Promise<Selection> {
  if (namesAll(serials)) return everyLog(context, signal)
  const named = [...new Set([serials].flat())]
  if (named.length === 1) return { logs: [await findLog(context, named[0], signal)], failures: [] }
  const outcomes = await Promise.all(
    named.map((serial) =>
      patiently(context.services.config, signal, (limited) => findLog(context, serial, limited)).catch(
        (cause: unknown) => failureOf(serial ?? null, cause),
      ),
    ),
  )
  signal.throwIfAborted()
  const found = outcomes.filter((outcome): outcome is SelectedLog => !('code' in outcome))
  // Two serials may lead to one device.
  const distinct = new Map(found.map((log) => [log.device ?? log.stored?.id, log]))
  return { logs: [...distinct.values()], failures: outcomes.filter((outcome) => 'code' in outcome) }
}

/** For a call of which no log has answered. */
export function errorOf(failures: readonly Failure[]): DroidDeckError {
  const [first] = failures
  if (!first) return new DroidDeckError('NO_DEVICES', messages.noLogs())
  const distinct = new Map(failures.map(({ message }) => [String(message), message]))
  const [wording = first.message, ...others] = distinct.values()
  return new DroidDeckError(first.code, others.length > 0 ? sentences(wording, ...others) : wording)
}

/** Captures the log during `work`, if its device is there. */
export function holding<Result>(
  logs: LogService,
  { device, stored, file }: SelectedLog,
  work: (source: SourceId) => Promise<Result>,
): Promise<Result> {
  if (device) return logs.holding(device, work)
  return stored ? logs.holdingById(stored.id, work) : work(file.source)
}

export function clockOf({ device }: SelectedLog, { zone, now }: LogStatus): Clock {
  const skewMs = now - Date.now()
  return device ?? { zone: new DeviceZone(zone.name, zone.offsetMinutes), now: () => Date.now() + skewMs }
}

/** For the ledger, of a call that has no device. */
export function originOf({ stored }: SelectedLog): Origin | undefined {
  return stored && { serial: stored.serial, deviceKey: stored.deviceKey, simulated: stored.simulated }
}

/** The call's device is null where it means several logs, a stored one or a file. */
export const logTargeting = {
  ...deviceTargeting,
  async resolve(call: Call<{ serial?: Serials; file?: string | undefined }, LogServices>) {
    const { serial, file } = call.input
    if (file !== undefined || namesSeveral(serial)) return null
    return (await findLog(call, [serial].flat()[0], call.signal)).device ?? null
  },
} satisfies Targeting<{ serial?: Serials }, Device | null, LogServices>
