import { once } from 'node:events'
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net'
import type { HostPort } from '@droiddeck/adb'
import type { Simulator } from './adb/server.ts'

/**
 * The demo device's adb server. It can listen without the simulator, whose code is loaded and started by the first
 * connection. So a process can offer its demo device to others at the cost of one port.
 */
export class DemoServer {
  #listening: Promise<Server> | null = null
  #simulator: Promise<Simulator> | null = null
  #isClosed = false

  /** Takes a free port of loopback at the first call. */
  async listen(): Promise<HostPort> {
    this.#listening ??= this.#open()
    const { port } = (await this.#listening).address() as AddressInfo
    return { host: '127.0.0.1', port }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    const server = await this.#listening?.catch(() => null)
    const closed = server && new Promise((resolve) => server.close(resolve))
    await (await this.#simulator?.catch(() => null))?.close()
    await closed
  }

  async #open(): Promise<Server> {
    if (this.#isClosed) throw new Error('The demo server is closed.')
    const server = createServer({ pauseOnConnect: true }, (socket) => void this.#handOver(socket))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    return server
  }

  async #handOver(socket: Socket): Promise<void> {
    // A client may give up while the code loads.
    socket.on('error', () => undefined)
    this.#simulator ??= import('./adb/server.ts').then(({ Simulator }) => new Simulator())
    try {
      const simulator = await this.#simulator
      if (this.#isClosed || socket.destroyed) socket.destroy()
      else simulator.accept(socket.resume())
    } catch (error) {
      console.error('DroidDeck: the demo device did not start.', error)
      socket.destroy()
    }
  }
}
