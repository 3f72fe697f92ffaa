import { withDeadline } from '@droiddeck/adb'
import { Changes } from '../../kernel/async/changes.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import { messages } from './messages.ts'
import { Terminal } from './terminal.ts'
import { TerminalScreen } from './terminal-screen.ts'

const MAX_TERMINALS_PER_DEVICE = 16

/** The panel's open terminals, on every device. */
export class Terminals {
  readonly changes = new Changes()
  readonly #config: Config
  readonly #terminals = new Map<string, Terminal>()
  /** A device for each terminal that is on its way. */
  readonly #opening: Device[] = []
  readonly #stopListening: () => void

  constructor(config: Config, devices: DeviceService) {
    this.#config = config
    this.#stopListening = devices.changes.listen(() => {
      for (const { id, device } of this.#terminals.values()) if (!devices.all.includes(device)) void this.remove(id)
    })
  }

  on(device: Device): Terminal[] {
    return [...this.#terminals.values()].filter((terminal) => terminal.device === device)
  }

  byId(id: string): Terminal {
    const terminal = this.#terminals.get(id)
    if (!terminal) throw new DroidDeckError('HANDLE_NOT_FOUND', messages.terminalNotFound())
    return terminal
  }

  async open(device: Device, size: { rows: number; columns: number }, signal: AbortSignal): Promise<Terminal> {
    if (this.on(device).length + this.#opening.filter((other) => other === device).length >= MAX_TERMINALS_PER_DEVICE) {
      throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooManyTerminals({ limit: MAX_TERMINALS_PER_DEVICE }))
    }
    this.#opening.push(device)
    try {
      return await this.#start(device, size, signal)
    } finally {
      this.#opening.splice(this.#opening.indexOf(device), 1)
    }
  }

  async remove(id: string): Promise<void> {
    const terminal = this.#terminals.get(id)
    this.#terminals.delete(id)
    this.changes.notify()
    await terminal?.close()
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#terminals.keys()].map((id) => this.remove(id)))
  }

  async #start(device: Device, size: { rows: number; columns: number }, signal: AbortSignal): Promise<Terminal> {
    const screen = await TerminalScreen.open(size.rows, size.columns)
    const message = messages.terminalLate({ serial: device.serial })
    // The deadline's signal is not aborted once the work is done, so it bounds the opening alone.
    const shell = await withDeadline({ milliseconds: this.#config.timeoutMs, message, signals: [signal] }, (limited) =>
      device.openShell({ terminal: size }, limited),
    )
    const number = Math.max(0, ...this.on(device).map((other) => other.number)) + 1
    const terminal = new Terminal(device, number, shell, screen, () => this.changes.notify())
    this.#terminals.set(terminal.id, terminal)
    this.changes.notify()
    return terminal
  }
}
