import { Changes } from '../../kernel/async/changes.ts'

export const SCROLLBACK_LINES = 5000
/** A viewer that is further behind than this starts again from a snapshot. */
const RECENT_CHARS = 512 * 1024

export interface ScreenUpdate {
  /** With `reset`, this redraws the screen and its scrollback; otherwise it follows what the viewer has. */
  data: string
  reset: { rows: number; columns: number } | null
  /** What to ask from next. */
  offset: number
}

type Emulator = import('@xterm/headless').Terminal

/**
 * What a terminal shows, kept by an emulator of its own. Replaying raw output instead would garble full-screen
 * programs, and would make the browser answer their old questions about the cursor again.
 */
export class TerminalScreen {
  readonly changes = new Changes()
  /** Characters shown so far. */
  offset = 0
  readonly #emulator: Emulator
  readonly #serialize: () => string
  #recent = ''

  private constructor(emulator: Emulator, serialize: () => string) {
    this.#emulator = emulator
    this.#serialize = serialize
  }

  /** The emulator is loaded on first use, since most runs of the command line never open a terminal. */
  static async open(rows: number, columns: number): Promise<TerminalScreen> {
    const [headless, serialize, unicode] = await Promise.all([
      import('@xterm/headless'),
      import('@xterm/addon-serialize'),
      import('@xterm/addon-unicode11'),
    ])
    const emulator = new headless.default.Terminal({
      rows,
      cols: columns,
      scrollback: SCROLLBACK_LINES,
      allowProposedApi: true,
    })
    const serializer = new serialize.default.SerializeAddon()
    emulator.loadAddon(serializer)
    emulator.loadAddon(new unicode.default.Unicode11Addon())
    emulator.unicode.activeVersion = '11'
    return new TerminalScreen(emulator, () => serializer.serialize())
  }

  write(text: string): Promise<void> {
    return new Promise((resolve) => {
      this.#emulator.write(text, () => {
        this.#recent += text
        if (this.#recent.length > 2 * RECENT_CHARS) this.#recent = this.#recent.slice(-RECENT_CHARS)
        this.offset += text.length
        this.changes.notify()
        resolve()
      })
    })
  }

  /** Says whether the size changed. */
  resize(rows: number, columns: number): boolean {
    const isNew = rows !== this.#emulator.rows || columns !== this.#emulator.cols
    this.#emulator.resize(columns, rows)
    return isNew
  }

  since(offset: number | null): ScreenUpdate {
    const behind = offset === null ? Number.POSITIVE_INFINITY : this.offset - offset
    if (behind >= 0 && behind <= this.#recent.length) {
      return { data: this.#recent.slice(this.#recent.length - behind), reset: null, offset: this.offset }
    }
    const { rows, cols: columns } = this.#emulator
    return { data: this.#serialize(), reset: { rows, columns }, offset: this.offset }
  }

  dispose(): void {
    this.#emulator.dispose()
  }
}
