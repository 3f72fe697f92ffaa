import { parseHostPort } from '@droiddeck/adb'
import type { Device } from '../device.ts'
import type { DeviceFacts, Transport } from './transport.ts'

/** What unprovisioned boards and emulators report in place of a serial. */
const PLACEHOLDER_SERIAL = /^(unknown|0+|0123456789abcdef|emulator.*)$/i

/** What tells this hardware from others, or null if nothing does. */
export function hardwareIdOf({ properties }: DeviceFacts, transport: Transport): string | null {
  // Two machines may each have an AVD of one name.
  const avd = properties.get('ro.boot.qemu.avd_name') ?? properties.get('ro.kernel.qemu.avd_name')
  if (avd) return `${avd}@${transport.server.name}`
  const serial = properties.get('ro.serialno') ?? properties.get('ro.boot.serialno')
  return serial && !PLACEHOLDER_SERIAL.test(serial) ? serial : null
}

const isEmulatorPort = ({ listed }: Transport): boolean => /^emulator-\d+$/.test(listed.serial)

/** Bench boards listen on one fixed port at different addresses, while a phone's wireless port changes. */
function looksLikeAnotherBoard(device: Device, transport: Transport): boolean {
  const address = parseHostPort(transport.listed.serial)
  return [...device.endpoints.values()]
    .map(parseHostPort)
    .some((known) => known?.port && known.port === address?.port && known.host !== address.host)
}

/** The known device that this transport leads to. If that is uncertain there is none, since a split history does less harm than a mixed one. */
export function findSameDevice(transport: Transport, facts: DeviceFacts, known: readonly Device[]): Device | undefined {
  const hardwareId = hardwareIdOf(facts, transport)
  const otherRoutes = (device: Device): Transport[] =>
    device.transports.filter((other) => other !== transport && other.facts)
  const alike = known.filter(
    (device) => device.facts && device.hardwareId === hardwareId && device.simulated === transport.server.simulated,
  )
  const sameBoot = alike.find(
    (device) =>
      hardwareId !== null &&
      facts.bootId !== null &&
      device.facts?.bootId === facts.bootId &&
      // Emulators started from one snapshot share its boot id.
      !(isEmulatorPort(transport) && otherRoutes(device).some(isEmulatorPort)),
  )
  // A route that has stopped answering may be one that a reboot left behind.
  const down = alike.filter((device) => !otherRoutes(device).some((route) => route.state === 'device'))
  const rebootedHere = down.find((device) => device.endpoints.has(transport.endpoint))
  const rebootedElsewhere = down.find(
    (device) =>
      hardwareId !== null &&
      alike.length === 1 &&
      !transport.sharesSerial &&
      otherRoutes(device).length === 0 &&
      !looksLikeAnotherBoard(device, transport),
  )
  return sameBoot ?? rebootedHere ?? rebootedElsewhere
}
