import { type Message, sentences } from '@droiddeck/messages'
import type { Call } from '../../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import { shortId } from '../describe.ts'
import type { BuildsServices } from '../feature.ts'
import { requireKey } from '../on-device.ts'
import type { KnownBuild } from './history.ts'
import { messages } from './messages.ts'

/** A build's id may be cut to this many characters. Anything shorter is an operation's. */
const SHORTEST_BUILD_ID = 8

export type BuildCall = Call<
  {
    package?: string
    id?: string | number
    to?: string
    user?: number
    allowDataLoss?: boolean
  },
  BuildsServices
> & {
  device: Device
}

export interface NamedBuild {
  key: number
  name: string
  history: KnownBuild[]
  /** The build that `to` or `id` names, by its own id or by that of the operation that installed it. */
  build: KnownBuild | null
}

function notFound(problem: Message): DroidDeckError {
  return new DroidDeckError('BUILD_NOT_FOUND', sentences(problem, messages.listTheBuilds()))
}

/** The start of a build's id, from that or from the id of the operation that installed the build. */
function idPrefixOf({ services }: BuildCall, id: string): string {
  if (id.length >= SHORTEST_BUILD_ID) return id
  const [operation] = services.ledger.list({ id: Number(id) || 0, limit: 1 })
  if (!operation?.build) throw notFound(messages.operationHasNoBuild({ id }))
  return operation.build
}

export function findNamed(call: BuildCall): NamedBuild {
  const { device, input, services } = call
  const key = requireKey(call, device)
  const given = input.to ?? input.id
  if (given === undefined) {
    const name = input.package ?? ''
    return { key, name, history: services.builds.history.of(key, name), build: null }
  }
  const prefix = idPrefixOf(call, String(given))
  const name = input.package ?? services.builds.history.packagesWith(key, prefix)[0] ?? ''
  const history = services.builds.history.of(key, name)
  const [build, another] = history.filter((known) => known.id.startsWith(prefix))
  if (another) throw notFound(messages.ambiguousBuild({ prefix }))
  if (build) return { key, name, history, build }
  const wanted = { serial: device.serial, build: shortId(prefix) }
  throw notFound(name ? messages.unknownBuildOf({ ...wanted, package: name }) : messages.unknownBuild(wanted))
}
