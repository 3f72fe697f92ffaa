import type { Message } from '@droiddeck/messages'
import type { ErrorCode } from '../../error-codes.ts'
import type { Device } from './device.ts'
import { guideFor } from './states.ts'
import type { ServerLink } from './tracking/server-link.ts'
import type { Transport } from './tracking/transport.ts'

export interface DeviceSummary {
  serial: string
  state: string
  model: string | null
  product: string | null
  androidVersion: string | null
  sdk: number | null
  /** What to do, for a device that cannot be used. */
  advice: Message | null
  id: string
  /** Its other transports, such as an mDNS name beside an address. */
  otherSerials: string[]
  server: string | null
  network: boolean
  simulated: boolean
}

export interface ServerSummary {
  name: string
  address: string
  state: 'connecting' | 'up' | 'down'
  problem: { code: ErrorCode; message: Message } | null
  /** Rows of the server's list that could not be read as devices. */
  unreadableRows: number
  simulated: boolean
}

export function summarizeDevice(device: Device, nameOf: (transport: Transport) => string): DeviceSummary {
  const { serial, state, id, simulated, facts } = device
  const [transport, ...others] = device.transports
  const property = (name: string): string | null => facts?.properties.get(name) ?? null
  return {
    serial,
    state,
    model: property('ro.product.model') ?? transport?.listed.model ?? null,
    product: property('ro.product.name') ?? transport?.listed.product ?? null,
    androidVersion: property('ro.build.version.release'),
    sdk: facts?.sdk ?? null,
    advice: state === 'device' ? null : guideFor(state).advice,
    id,
    otherSerials: others.map(nameOf),
    server: transport?.server.name ?? null,
    network: transport?.isNetwork ?? false,
    simulated,
  }
}

export function summarizeServer({
  name,
  address,
  state,
  problem,
  unreadableRows,
  simulated,
}: ServerLink): ServerSummary {
  const shown = problem && { code: problem.code, message: problem.wording }
  return { name, address, state, problem: shown, unreadableRows, simulated }
}
