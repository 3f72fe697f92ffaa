import { formatAddress, type HostPort, parseHostPort } from '@droiddeck/adb'
import type { HostOptions } from '../../../kernel/calls/context.ts'
import type { Presence } from '../../../kernel/store/presence.ts'
import type { DeviceRegistry } from './registry.ts'

const NOTICE = 'demo-server'

/** Also in the forms that name a transport or a server: `demo#1`, `demo@demo`. */
export function namesDemoDevice(serial: string | null): boolean {
  return /^demo($|[#@])/.test(serial ?? '')
}

/**
 * The demo device, which is followed only once something wants it. Processes that share a data folder share its history,
 * so they must mean one demo device, as they mean one phone. It is that of the first process to offer one.
 */
export class Demo {
  /** Whether it is wanted, and its server has yet to be in the registry. */
  isStarting = false
  readonly #own: HostOptions['demoServer']
  readonly #presence: Presence
  readonly #registry: DeviceRegistry
  #offering: Promise<void> | null = null
  #following: Promise<void> | null = null
  #isClosed = false

  constructor(own: HostOptions['demoServer'], presence: Presence, registry: DeviceRegistry) {
    this.#own = own
    this.#presence = presence
    this.#registry = registry
  }

  /** Lets other processes use this one's demo device. That suits a process that stays running. */
  offer(): void {
    this.#offering ??= this.#withOwnAddress((own) => this.#presence.post(NOTICE, formatAddress(own)))
  }

  /** Resolves once the registry has its server. */
  want(): Promise<void> {
    this.#following ??= this.#follow()
    return this.#following
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([this.#offering, this.#following])
  }

  async #follow(): Promise<void> {
    this.isStarting = true
    await this.#offering
    await this.#withOwnAddress((own) => {
      const successors = this.#servers(own)
      this.#registry.follow({ name: 'demo', address: successors.next().value ?? own, simulated: true, successors })
    })
    this.isStarting = false
    this.#registry.changes.notify()
  }

  /** Real devices are usable without the demo device, so a failure to listen is only reported. */
  async #withOwnAddress(use: (own: HostPort) => void): Promise<void> {
    try {
      const own = await this.#own?.listen()
      if (own && !this.#isClosed) use(own)
    } catch (error) {
      if (!this.#isClosed) console.error('DroidDeck: the demo device cannot be served.', error)
    }
  }

  /** The offered servers, the oldest first and each once, and then this process's own. */
  *#servers(own: HostPort): Generator<HostPort, void> {
    const tried = new Set<string>()
    for (;;) {
      const posted = this.#presence.posted(NOTICE).find((address) => !tried.has(address)) ?? ''
      const { host, port } = parseHostPort(posted) ?? own
      if (host !== own.host || port === null || port === own.port) return yield own
      tried.add(posted)
      yield { host, port }
    }
  }
}
