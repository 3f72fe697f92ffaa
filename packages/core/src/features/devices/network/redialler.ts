import { setTimeout as sleep } from 'node:timers/promises'
import { attempt, parseHostPort } from '@droiddeck/adb'
import { Task } from '../../../kernel/async/task.ts'
import type { ServerLink } from '../tracking/server-link.ts'

/** The server tries a lost network device 20 times, 3 s apart, and then drops it (adb/transport.cpp). */
const SERVER_GIVES_UP_AFTER_MS = 50_000
const REDIAL_INTERVAL_MS = 3000
/** Not for ever, since the address may pass to someone else's device. */
const REDIAL_FOR_MS = 30 * 60_000

/**
 * Connects again to the network devices that a server lost by restarting or by giving up on them.
 * One that leaves the list in any other way was disconnected on purpose, and is left alone.
 */
export class Redialler {
  readonly #server: ServerLink
  /** Listed network devices, with the time each went offline. */
  #listed = new Map<string, number | null>()
  readonly #dialling = new Map<string, Task>()

  constructor(server: ServerLink) {
    this.#server = server
  }

  sync(): void {
    const previous = this.#listed
    this.#listed = new Map()
    for (const { serial, state } of this.#server.listed) {
      if (!parseHostPort(serial)?.port) continue
      this.#listed.set(serial, state === 'device' ? null : (previous.get(serial) ?? Date.now()))
      if (state === 'device') this.#stopDialling(serial)
    }
    for (const [serial, offlineSince] of previous) {
      const gaveUp = offlineSince !== null && Date.now() - offlineSince > SERVER_GIVES_UP_AFTER_MS
      const lost = !this.#listed.has(serial) && (gaveUp || this.#server.state === 'down')
      if (lost && !this.#dialling.has(serial)) this.#dialling.set(serial, new Task((stop) => this.#dial(serial, stop)))
    }
  }

  /** Lets go of devices that are to be disconnected on purpose. Gives those that were being dialled. */
  release(matches: (serial: string) => boolean): string[] {
    for (const serial of [...this.#listed.keys()].filter(matches)) this.#listed.delete(serial)
    const dialled = [...this.#dialling.keys()].filter(matches)
    for (const serial of dialled) this.#stopDialling(serial)
    return dialled
  }

  #stopDialling(serial: string): void {
    void this.#dialling.get(serial)?.stop()
    this.#dialling.delete(serial)
  }

  async #dial(serial: string, signal: AbortSignal): Promise<void> {
    const { host, port } = parseHostPort(serial) ?? {}
    for (const until = Date.now() + REDIAL_FOR_MS; host && port && Date.now() < until; ) {
      await sleep(REDIAL_INTERVAL_MS, null, { signal })
      // A failure only means that the device is not back yet.
      await attempt({ milliseconds: 15_000, signals: [signal] }, (limited) =>
        this.#server.client.connect({ host, port }, limited),
      )
    }
    this.#dialling.delete(serial)
  }
}
