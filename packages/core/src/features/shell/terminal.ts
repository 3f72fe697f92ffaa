import { randomUUID } from 'node:crypto'
import { StringDecoder } from 'node:string_decoder'
import type { Shell } from '@droiddeck/adb'
import type { Message } from '@droiddeck/messages'
import { Changes } from '../../kernel/async/changes.ts'
import { Task } from '../../kernel/async/task.ts'
import { toDroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import { messages } from './messages.ts'
import { SCROLLBACK_LINES, type ScreenUpdate, type TerminalScreen } from './terminal-screen.ts'

/** The device is held back while this much waits to be drawn here, or to be fetched by a browser. */
const HIGH_WATER_CHARS = 32 * 1024
/** A browser that has not asked for this long holds nothing back. */
const VIEWER_PATIENCE_MS = 1000
/** After Ctrl-C, what is already on its way is read at full speed for this long. */
const FLUSH_MS = 1000
const POLL_MS = 15_000
const CTRL_C = '\x03'

/** A `problem` of null is a link that dropped. */
export type TerminalEnd = { exitCode: number } | { problem: Message | null }

export type TerminalSummary = Pick<Terminal, 'id' | 'number' | 'end'>

/** A shell on a device's pty. It lives here and not in the browser, so that a reloaded page finds it again. */
export class Terminal {
  readonly id = randomUUID()
  readonly device: Device
  readonly number: number
  end: TerminalEnd | null = null
  readonly #shell: Shell
  readonly #screen: TerminalScreen
  readonly #flow = new Changes()
  readonly #tasks: Task[]
  #undrawn = ''
  #inputEnd: TerminalEnd | null = null
  #viewer = { offset: 0, askedAt: Number.NEGATIVE_INFINITY }
  #flushUntil = 0

  constructor(device: Device, number: number, shell: Shell, screen: TerminalScreen, onEnd: () => void) {
    this.device = device
    this.number = number
    this.#shell = shell
    this.#screen = screen
    this.#tasks = [new Task((signal) => this.#receive(signal)), new Task((signal) => this.#draw(signal).then(onEnd))]
  }

  async write(data: Buffer): Promise<void> {
    if (data.includes(CTRL_C)) {
      this.#flushUntil = performance.now() + FLUSH_MS
      this.#flow.notify()
    }
    await this.#shell.write(data)
  }

  resize(rows: number, columns: number): void {
    if (this.#screen.resize(rows, columns)) void this.#shell.resize(rows, columns)
  }

  /** What came after `offset`, once there is any. Asking also tells the terminal that all before it has been drawn. */
  async read(offset: number | null, signal: AbortSignal): Promise<ScreenUpdate & { end: TerminalEnd | null }> {
    const screen = this.#screen
    const noteViewer = (): void => {
      this.#viewer = { offset: Math.max(this.#viewer.offset, offset ?? screen.offset), askedAt: performance.now() }
      this.#flow.notify()
    }
    noteViewer()
    await screen.changes.until(() => screen.offset !== offset || this.end !== null, signal, POLL_MS)
    noteViewer()
    return { ...screen.since(offset), end: this.end }
  }

  async close(): Promise<void> {
    this.#shell.close()
    await Promise.all(this.#tasks.map((task) => task.stop()))
    this.#finish(this.end ?? { problem: messages.terminalClosed() })
    this.#screen.dispose()
  }

  async #receive(signal: AbortSignal): Promise<void> {
    const decoder = new StringDecoder()
    const isFlushing = (): boolean => performance.now() < this.#flushUntil
    try {
      const hasRoom = (): boolean => this.#undrawn.length < HIGH_WATER_CHARS || isFlushing()
      const exitCode = await this.#shell.drain((_, data) => {
        this.device.transports[0]?.heard()
        this.#undrawn += decoder.write(data)
        if (isFlushing()) this.#undrawn = visibleTail(this.#undrawn)
        this.#flow.notify()
        return hasRoom() ? undefined : this.#flow.until(hasRoom, signal).then(() => undefined)
      })
      this.#inputEnd = { exitCode }
    } catch (error) {
      signal.throwIfAborted()
      const { code, wording } = toDroidDeckError(error)
      this.#inputEnd = { problem: code === 'DEVICE_LOST' ? null : wording }
    } finally {
      this.#flow.notify()
    }
  }

  async #draw(signal: AbortSignal): Promise<void> {
    const viewerKeepsUp = (): boolean =>
      this.#screen.offset - this.#viewer.offset < HIGH_WATER_CHARS ||
      performance.now() - this.#viewer.askedAt >= VIEWER_PATIENCE_MS
    for (;;) {
      await this.#flow.until(() => this.#undrawn !== '' || this.#inputEnd !== null, signal)
      if (this.#undrawn === '' && this.#inputEnd) return this.#finish(this.#inputEnd)
      await this.#flow.until(viewerKeepsUp, signal, VIEWER_PATIENCE_MS)
      const text = this.#undrawn
      this.#undrawn = ''
      this.#flow.notify()
      await this.#screen.write(text)
    }
  }

  #finish(end: TerminalEnd): void {
    this.end = end
    this.#screen.changes.notify()
  }
}

/** Megabytes of a flood lie in socket buffers. Lines that would only scroll out of the scrollback are not drawn. */
function visibleTail(text: string): string {
  if (text.length < 4 * HIGH_WATER_CHARS) return text
  let start = text.length
  for (let lines = 0; lines < SCROLLBACK_LINES + 500 && start > 0; lines++) start = text.lastIndexOf('\n', start - 1)
  return text.slice(Math.max(start, text.length - 1024 * 1024, 0))
}
