import type { Socket } from 'node:net'
import type { LogBuffer } from '@droiddeck/android'
import { Changes } from '../../../kernel/async/changes.ts'
import { socketChannel } from '../../../kernel/rpc/channel.ts'
import { Rpc } from '../../../kernel/rpc/rpc.ts'
import { Redirect } from '../../../kernel/rpc/sent-error.ts'
import type { Config } from '../../../settings/settings.ts'
import type { CaptureState } from '../store/status.ts'
import type { DeviceMirror } from './device-mirror.ts'
import type { LogSite } from './log-site.ts'
import type { Method } from './methods.ts'
import type { ClientApi, WriterApi, WriterReport } from './writer-protocol.ts'

/** Two processes learn of a device's coming, or of its new boot, within so long of each other. */
const DISAGREEMENT_MS = 1500

/**
 * Why a writer's log will not do for this process.
 * - `gone`: it has closed the socket, or fallen silent.
 * - `fewer-buffers`: it leaves out a buffer that this process is set to capture.
 * - `unreached`: the device answers only this process, which may know another adb server.
 * - `other-device`: the two see different boots at once, so they mean two devices that have one name.
 */
export type Objection = 'gone' | 'fewer-buffers' | 'unreached' | 'other-device'

/** For a process that has found the writer's device to be another. One of the two may only have been slow to see a reboot. */
export function closeOnceSameDevice(socket: Socket, device: DeviceMirror): Socket {
  const api: ClientApi = { report: ({ bootId }) => void (bootId !== null && bootId === device.bootId && rpc.close()) }
  const rpc = new Rpc<WriterApi>(socketChannel(socket), api, () => new Redirect())
  return socket
}

/** A log that another process writes. */
export class WriterClient implements LogSite {
  readonly changes = new Changes()
  /** null until the writer has spoken. */
  report: WriterReport | null = null
  /** Once this has left: why, or null if it was told to. */
  objection: Objection | null = 'gone'
  readonly #rpc: Rpc<WriterApi>
  readonly #device: DeviceMirror | null
  readonly #buffers: Config['logBuffers']
  #isWanted = false
  #disagreement: NodeJS.Timeout | null = null

  constructor(socket: Socket, device: DeviceMirror | null, buffers: Config['logBuffers']) {
    const api: ClientApi = {
      report: (report) => {
        this.report = report
        this.#judge()
      },
    }
    this.#rpc = new Rpc<WriterApi>(socketChannel(socket), api, () => new Redirect())
    this.#device = device
    this.#buffers = buffers
    const stopListening = device?.changes.listen(() => this.#judge())
    this.left.addEventListener('abort', () => {
      stopListening?.()
      clearTimeout(this.#disagreement ?? undefined)
      this.changes.notify()
    })
  }

  get left(): AbortSignal {
    return this.#rpc.closed
  }

  get state(): CaptureState {
    return this.report?.state ?? 'paused'
  }

  isReady(): boolean {
    return this.report !== null && this.#disagreement === null
  }

  setWanted(isWanted: boolean): void {
    if (isWanted === this.#isWanted) return
    this.#isWanted = isWanted
    this.#rpc.tell('want', isWanted)
    this.#judge()
  }

  call(method: Method, ...args: unknown[]): Promise<unknown> {
    return this.#rpc.call('call', method, ...args)
  }

  stream(method: Method, ...args: unknown[]): AsyncIterable<unknown> {
    return this.#rpc.stream('stream', method, ...args)
  }

  clear(buffers: readonly LogBuffer[], signal: AbortSignal): Promise<void> {
    return this.#rpc.call('clear', buffers, signal)
  }

  leave(objection: Objection | null = null): void {
    if (!this.left.aborted) this.objection = objection
    this.#rpc.close()
  }

  async close(): Promise<void> {
    this.leave()
  }

  #findObjection(): Objection | null {
    const { report } = this
    const device = this.#device
    if (!report || !device?.online) return null
    if (report.bootId && device.bootId && report.bootId !== device.bootId) return 'other-device'
    if (!this.#isWanted) return null
    if (!report.isOnline) return 'unreached'
    return this.#buffers.every((buffer) => report.buffers.includes(buffer)) ? null : 'fewer-buffers'
  }

  #judge(): void {
    if (this.left.aborted) return
    const object = (): void => this.leave(this.#findObjection())
    const objection = this.#findObjection()
    if (objection === 'fewer-buffers') object()
    else if (objection) this.#disagreement ??= setTimeout(object, DISAGREEMENT_MS)
    else if (this.#disagreement) {
      clearTimeout(this.#disagreement)
      this.#disagreement = null
    }
    this.changes.notify()
  }
}
