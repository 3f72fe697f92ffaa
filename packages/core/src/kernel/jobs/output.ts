import { clip, counted, TEXT_LIMIT } from '../text-form.ts'

/** Room for the counts, and for the status line that the host adds. */
export const JOB_READ_CHARS = TEXT_LIMIT - 500
const MAX_WAITING_CHARS = 256 * 1024
const MAX_DROPPED_GAPS = 5

export interface JobLine {
  text: string
  /** How many the text stands for, since repeats are folded. */
  entries: number
  /** It tells of something missing, so it outlives the lines around it. */
  isGap?: boolean
}

/** What a job has written and nobody has read yet. When that is too much, the oldest is dropped, and counted. */
export class JobOutput {
  #waiting: JobLine[] = []
  #chars = 0
  #dropped = { entries: 0, gapCount: 0, gaps: [] as string[] }

  get isEmpty(): boolean {
    return this.#waiting.length === 0 && this.#dropped.entries + this.#dropped.gapCount === 0
  }

  /** `skipped` entries came just before these. All that is older goes with them, so that there is only ever one hole. */
  write(lines: readonly JobLine[], skipped = 0): void {
    if (skipped > 0) this.#drop(this.#chars)
    this.#dropped.entries += skipped
    for (const line of lines) {
      const text = clip(line.text, JOB_READ_CHARS - 1)
      this.#waiting.push({ ...line, text })
      this.#chars += text.length + 1
    }
    if (this.#chars > MAX_WAITING_CHARS) this.#drop(this.#chars - MAX_WAITING_CHARS + JOB_READ_CHARS)
  }

  /** The oldest of it, as much as fits in `chars`. */
  take(chars = JOB_READ_CHARS): string {
    const { entries, gapCount, gaps } = this.#dropped
    this.#dropped = { entries: 0, gapCount: 0, gaps: [] }
    const among = gapCount > 0 ? ` Among them lay ${counted(gapCount, 'gap')}, ending with:` : ''
    const notice = `[${entries} entries were dropped here, since more were waiting than a job holds.${among}]`
    const head = entries + gapCount > 0 ? [notice, ...gaps] : []
    return [...head, ...this.#shift(chars - gaps.join().length).map(({ text }) => text)].join('\n')
  }

  /** As `take`, and says whether to read again. */
  read(chars = JOB_READ_CHARS): string {
    const text = this.take(chars)
    const left = this.#waiting.reduce((sum, { entries }) => sum + entries, 0)
    return this.isEmpty ? text : `${text}${text && '\n'}[${left} more entries are waiting.]`
  }

  /** Drops the oldest lines, until the next read gives all that is left. */
  keepOneRead(): void {
    while (this.#waiting[0] && this.#chars + this.#dropped.gaps.join().length > JOB_READ_CHARS)
      this.#drop(this.#waiting[0].text.length + 1)
  }

  #drop(chars: number): void {
    const dropped = this.#dropped
    for (const { text, entries, isGap } of this.#shift(chars)) {
      dropped.entries += entries
      if (!isGap) continue
      dropped.gapCount++
      dropped.gaps = [...dropped.gaps, clip(text, 300)].slice(-MAX_DROPPED_GAPS)
    }
  }

  #shift(chars: number): JobLine[] {
    let count = 0
    let taken = 0
    for (const { text } of this.#waiting) {
      if (taken + text.length + 1 > chars) break
      count++
      taken += text.length + 1
    }
    this.#chars -= taken
    return this.#waiting.splice(0, count)
  }
}
