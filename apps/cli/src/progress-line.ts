import { formatBytes } from '@droiddeck/android'
import type { Progress } from '@droiddeck/core'

const STEPS: Record<Progress['step'], string> = {
  asking: 'Waiting for approval in the panel',
  listing: 'Listing',
  reading: 'Reading',
  keeping: 'Keeping a copy',
  sending: 'Sending',
  receiving: 'Receiving',
  installing: 'Installing',
  finishing: 'Finishing',
}

/** One line on a terminal, rewritten in place. A pipe gets nothing. */
export class ProgressLine {
  readonly #stream: NodeJS.WriteStream
  #isShown = false

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream
  }

  show({ step, done, total }: Progress): void {
    if (!this.#stream.isTTY) return
    this.erase()
    this.#stream.write(`${STEPS[step]}${total ? ` ${formatBytes(done ?? 0)} of ${formatBytes(total)}` : '…'}`)
    this.#isShown = true
  }

  erase(): void {
    if (this.#isShown) this.#stream.write('\r\x1b[K')
    this.#isShown = false
  }
}
