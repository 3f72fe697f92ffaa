import { sentences } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { type Device, unusable } from '../device.ts'
import { messages } from '../messages.ts'
import type { DeviceRegistry } from './registry.ts'

export interface DeviceSelector {
  /** null for the only device there is. */
  serial: string | null
  /** Whether the only device is looked for among the simulated ones or the real ones. */
  demo: boolean
}

function describe(devices: readonly Device[]): string {
  return devices.map(({ serial, state }) => (state === 'device' ? serial : `${serial} (${state})`)).join(', ')
}

function candidatesFor({ serial, demo }: DeviceSelector, { listed }: DeviceRegistry): Device[] {
  return listed.filter((device) =>
    serial === null ? device.simulated === demo : device.transports.some((transport) => transport.answersTo(serial)),
  )
}

/** Whether enough is known to say which device is meant. */
export function canResolve(selector: DeviceSelector, registry: DeviceRegistry): boolean {
  const candidates = candidatesFor(selector, registry)
  const withDemo = selector.serial === null ? selector.demo : candidates.length === 0
  // No real server can list a second demo device, so a call to it need not wait for adb to start.
  const isListKnown = registry.haveServersAnswered({ withDemo }) || candidates.some((device) => device.simulated)
  // With no candidate, the error names all the others with their states.
  return (
    isListKnown &&
    !(candidates.length > 0 ? candidates : registry.listed).some((device) => device.transports[0]?.isProbing)
  )
}

/** Without adb the panel shows the demo device, so its user may well expect a call to mean that. */
export function withDemoHint(problem: DroidDeckError): DroidDeckError {
  if (problem.code !== 'ADB_NOT_FOUND') return problem
  return new DroidDeckError(problem.code, sentences(problem.wording, messages.demoNeedsNoAdb()))
}

/** The device that a call means. It need not be online, since its log can be read all the same. */
export function resolveDevice(
  selector: DeviceSelector,
  registry: DeviceRegistry,
  adbProblem: DroidDeckError | null,
): Device {
  const { serial } = selector
  const [device, ...others] = candidatesFor(selector, registry)
  if (device && others.length > 0) {
    const devices = describe([device, ...others])
    const wording = serial === null ? messages.severalDevices({ devices }) : messages.severalNamed({ serial, devices })
    throw new DroidDeckError('MULTIPLE_DEVICES', wording)
  }
  if (device) {
    // An address that this device once had may be another's by now. Until it answers, it does not stand for the rest.
    const named = device.transports.find((transport) => serial !== null && transport.answersTo(serial))
    if (named && !named.facts && named !== device.transports[0]) throw unusable(named.listed.serial, named)
    return device
  }

  const [gone, alsoGone] = registry.devices.filter((known) => known.serial === serial)
  if (gone && !alsoGone) return gone
  const real = registry.listed.filter((known) => !known.simulated)
  if (real.length === 0 && adbProblem) throw withDemoHint(adbProblem)
  if (serial === null)
    throw new DroidDeckError('NO_DEVICES', sentences(messages.noneConnected(), messages.howToConnect()))
  const alternatives =
    real.length > 0 ? messages.connectedDevices({ devices: describe(real) }) : messages.noneConnected()
  throw new DroidDeckError('DEVICE_NOT_FOUND', sentences(messages.noSuchDevice({ name: serial }), alternatives))
}
