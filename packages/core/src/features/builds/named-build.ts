import type { Call } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import type { BuildsServices } from './feature.ts'
import type { KnownBuild } from './history.ts'
import { requireKey } from './on-device.ts'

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

export interface Named {
  key: number
  name: string
  history: KnownBuild[]
  /** The build that `to` or `id` names, by its own id or by that of the operation that installed it. */
  build: KnownBuild | null
}

export function findNamed(call: BuildCall): Named {
  const { device, input, services } = call
  const key = requireKey(call, device)
  const missing = (problem: string): never => {
    throw new DroidDeckError(
      'BUILD_NOT_FOUND',
      `${problem} adb_operation_ledger's list, with package, shows the builds.`,
    )
  }
  const given = input.to ?? input.id
  if (given === undefined) {
    const name = input.package ?? ''
    return { key, name, history: services.builds.history.of(key, name), build: null }
  }
  const id = String(given)
  const prefix =
    id.length >= SHORTEST_BUILD_ID
      ? id
      : (services.ledger.list({ id: Number(id) || 0, limit: 1 })[0]?.build ??
        missing(`Operation ${id} installed no build.`))
  const name = input.package ?? services.builds.history.packagesWith(key, prefix)[0] ?? ''
  const history = services.builds.history.of(key, name)
  const [build, another] = history.filter((known) => known.id.startsWith(prefix))
  if (another) missing(`Several builds start with ${prefix}.`)
  return {
    key,
    name,
    history,
    build: build ?? missing(`${device.serial} has had no build ${prefix.slice(0, 12)}${name && ` of ${name}`}.`),
  }
}
