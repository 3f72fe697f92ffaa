// The files of one run of `droiddeck record`.
import { appendFile, mkdir, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { onHostFile } from '../../../kernel/host-files/host-io.ts'
import { formatDivider } from '../store/rows.ts'
import { fileNameOf, incompleteNameOf, lastMarkIn, memberOf, recordedAmong } from './recording-format.ts'

const MAX_FILE_BYTES = 32 * 1024 * 1024
/** So that deleting a file takes away only a small part of a device's recording. */
const FILES_PER_DEVICE = 8
/** A run's last file may be cut at its start, or hold only a gap. */
const FILES_SEARCHED_FOR_END = 3

/** How many entries, and the ISO times of the first and the last. */
export interface EntrySpan {
  count: number
  from: string
  to: string
}

interface RecordedFile {
  folder: DeviceFolder
  path: string
  bytes: number
  entries: EntrySpan | null
}

export function joinSpans(earlier: EntrySpan | null, later: EntrySpan | null): EntrySpan | null {
  if (!earlier || !later) return earlier ?? later
  return { count: earlier.count + later.count, from: earlier.from, to: later.to }
}

function gapLine({ from, to }: EntrySpan, message: string): string {
  return `${formatDivider({ from, to, message })}\n`
}

/** Keeps a run's files, on all devices, within a size. No other run's file is ever deleted. */
export class SizeBudget {
  readonly #maxBytes: number
  readonly #report: (message: string) => void
  /** The oldest first. */
  readonly #finished: RecordedFile[] = []
  #bytes = 0
  #deviceCount = 0

  constructor(maxBytes: number, report: (message: string) => void) {
    this.#maxBytes = maxBytes
    this.#report = report
  }

  get bytesPerFile(): number {
    return Math.min(MAX_FILE_BYTES, this.#maxBytes / (FILES_PER_DEVICE * this.#deviceCount))
  }

  addDevice(): void {
    this.#deviceCount++
  }

  noteWritten(bytes: number): void {
    this.#bytes += bytes
  }

  noteFinished(file: RecordedFile): void {
    this.#finished.push(file)
  }

  async deleteOldest(): Promise<void> {
    while (this.#bytes > this.#maxBytes) {
      const oldest = this.#finished.shift()
      if (!oldest) return
      this.#bytes -= oldest.bytes
      await onHostFile(oldest.path, () => rm(oldest.path, { force: true }))
      oldest.folder.noteDeleted(oldest.entries)
      this.#report(`Deleted ${oldest.path} to stay within --max-size`)
    }
  }
}

/** One device's files. Each write is a whole gzip member, so a file can be read at any moment, and after a kill. */
export class DeviceFolder {
  readonly path: string
  readonly #run: string
  readonly #budget: SizeBudget
  #open: RecordedFile | null = null
  #fileCount = 0
  #follows: string | null = null
  #deleted: EntrySpan | null = null
  #deletedAsWritten: EntrySpan | null = null

  constructor(path: string, run: string, budget: SizeBudget) {
    this.path = path
    this.#run = run
    this.#budget = budget
    budget.addDevice()
  }

  async create(): Promise<void> {
    await onHostFile(this.path, () => mkdir(this.path, { recursive: true, mode: 0o700 }))
  }

  /** The latest earlier run in this folder, and the last row that it wrote. null if its files do not tell. */
  async earlierEnd(): Promise<{ run: string; cursor: string } | null> {
    const files = recordedAmong(await onHostFile(this.path, () => readdir(this.path)))
    const latest = files.filter(({ name, run }) => run === files.at(-1)?.run && name.endsWith('.gz'))
    for (const { name, run } of latest.slice(-FILES_SEARCHED_FOR_END).reverse()) {
      // An earlier file that cannot be read, as another user's, must not hold up this run.
      const bytes = await readFile(join(this.path, name)).catch(() => null)
      if (!bytes) return null
      const mark = await lastMarkIn(bytes)
      if (mark) return { run, cursor: mark.cursor }
    }
    return null
  }

  /** This run goes on where that one ended. */
  follow(run: string): void {
    this.#follows = run
  }

  /** `cursor` is the last row that the text accounts for. If this fails, nothing of the text is in the file. */
  async append(text: string, entries: EntrySpan | null = null, cursor: string | null = null): Promise<void> {
    const member = await memberOf(text, cursor === null ? null : { cursor, follows: this.#follows })
    await this.create()
    this.#open ??= { folder: this, path: this.#pathOf(++this.#fileCount), bytes: 0, entries: null }
    const file = this.#open
    try {
      await onHostFile(file.path, () => appendFile(file.path, member, { mode: 0o600 }))
    } catch (error) {
      // Half a member would make all that follows it in the file unreadable.
      await truncate(file.path, file.bytes).catch(() => file.bytes > 0 && this.#finish(file))
      throw error
    }
    file.bytes += member.length
    file.entries = joinSpans(file.entries, entries)
    this.#budget.noteWritten(member.length)
    if (file.bytes >= this.#budget.bytesPerFile) this.#finish(file)
  }

  noteDeleted(entries: EntrySpan | null): void {
    this.#deleted = joinSpans(this.#deleted, entries)
  }

  /** The run's file number 0 holds the gap that stands for its deleted files. */
  async writeGapForDeleted(): Promise<void> {
    const deleted = this.#deleted
    if (!deleted || deleted === this.#deletedAsWritten) return
    const line = gapLine(deleted, `${deleted.count} older lines were deleted to stay within --max-size.`)
    const member = await memberOf(line, null)
    const path = this.#pathOf(0)
    await onHostFile(path, () => writeFileAtomic(path, member, { mode: 0o600, fsync: false }))
    this.#deletedAsWritten = deleted
  }

  /** An empty file fits on a full disk, and outlasts a kill. It says that the run's files lack their end. */
  async markIncomplete(): Promise<void> {
    const path = join(this.path, incompleteNameOf(this.#run))
    await onHostFile(path, () => writeFile(path, '', { mode: 0o600 }))
  }

  /** The run that this one follows is complete too, since this one has written what that could not. */
  async markComplete(): Promise<void> {
    for (const run of this.#follows === null ? [this.#run] : [this.#run, this.#follows]) {
      const path = join(this.path, incompleteNameOf(run))
      await onHostFile(path, () => rm(path, { force: true }))
    }
  }

  appendGapForUnwritten(unwritten: EntrySpan): Promise<void> {
    return this.append(gapLine(unwritten, `${unwritten.count} lines could not be written.`))
  }

  #finish(file: RecordedFile): void {
    this.#budget.noteFinished(file)
    this.#open = null
  }

  #pathOf(number: number): string {
    return join(this.path, fileNameOf(this.#run, number))
  }
}
