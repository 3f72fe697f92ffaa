import { once } from 'node:events'
import { SocketQueue } from './socket.ts'

/** The way from a simulated device's logcats to the host, which a test can block. */
export class LogLink {
  readonly #events = new EventTarget()
  #stalled: 'readers' | 'all' | null = null

  /** With `all`, a new logcat does not start either, as behind a frozen adbd. With `readers`, `logcat -S` answers. */
  stall(what: 'readers' | 'all' = 'all'): void {
    this.#stalled = what
  }

  resume(): void {
    this.#stalled = null
    this.#events.dispatchEvent(new Event('resume'))
  }

  async untilCommandsPass(signal: AbortSignal): Promise<void> {
    while (this.#stalled === 'all') await once(this.#events, 'resume', { signal })
  }

  /** One reader's stdout. In a stall it takes what the socket to adbd would, and then blocks. */
  open(
    send: (bytes: Buffer) => Promise<void>,
    signal: AbortSignal,
  ): { write(pieces: Buffer[]): Promise<void>; drained(): Promise<void> } {
    const socket = new SocketQueue<Buffer>(({ length }) => length)
    let sending = Promise.resolve()
    const sendUnread = async (): Promise<void> => {
      // The abort of a killed logcat is swallowed, since nobody may be waiting for this.
      while (this.#stalled && !signal.aborted) await once(this.#events, 'resume', { signal }).catch(() => null)
      if (socket.unread.length > 0 && !signal.aborted) await send(Buffer.concat(socket.take()))
    }
    return {
      async write(pieces) {
        for (const piece of pieces) {
          if (socket.isFull) await sending
          signal.throwIfAborted()
          socket.push(piece)
          if (socket.unread.length === 1) sending = sending.then(sendUnread)
        }
      },
      drained: () => sending,
    }
  }
}
