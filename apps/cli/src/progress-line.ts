import { describeProgress, type Progress } from '@droiddeck/core'

/** One line on a terminal, rewritten in place. A pipe gets nothing. */
export class ProgressLine {
  readonly #stream: NodeJS.WriteStream
  #isShown = false

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream
  }

  show(progress: Progress): void {
    if (!this.#stream.isTTY) return
    this.erase()
    this.#stream.write(describeProgress(progress))
    this.#isShown = true
  }

  erase(): void {
    if (this.#isShown) this.#stream.write('\r\x1b[K')
    this.#isShown = false
  }
}
