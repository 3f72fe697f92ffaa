/** No format has longer lines that matter, and a file without line breaks must not fill the memory. */
const MAX_LINE_CHARS = 64 * 1024

/** Cuts text into lines, however it is chunked. adb's pty turns LF into CR LF, and Windows may add another CR. */
export class LineCutter {
  /** How many lines were too long. */
  cutCount = 0
  readonly #onLine: (line: string) => void
  #rest = ''

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine
  }

  push(text: string): void {
    const lines = (this.#rest + text).split('\n')
    this.#rest = (lines.pop() ?? '').slice(0, MAX_LINE_CHARS + 1)
    for (const line of lines) this.#give(line)
  }

  end(): void {
    if (this.#rest !== '') this.#give(this.#rest)
    this.#rest = ''
  }

  #give(line: string): void {
    if (line.length > MAX_LINE_CHARS) this.cutCount++
    let end = Math.min(line.length, MAX_LINE_CHARS)
    while (line.charCodeAt(end - 1) === 0x0d) end--
    this.#onLine(line.slice(0, end))
  }
}
