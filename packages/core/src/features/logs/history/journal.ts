import { closeSync, openSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { PRIVATE_FILE, removeFile, writeAll } from './file-access.ts'
import { journalPath } from './log-files.ts'

/** One term's file of the rows that are not sealed yet. It is appended to, and now and then replaced by a compact one. */
export class Journal {
  /** Since it was last replaced. */
  appendedBytes = 0
  readonly #path: string
  readonly #partialPath: string
  #fd: number | null = null
  #size = 0

  constructor(folder: string, term: number) {
    this.#path = journalPath(folder, term)
    this.#partialPath = join(folder, `${term}.partial`)
  }

  /** False until it has been replaced, at first and after a failure. */
  get canAppend(): boolean {
    return this.#fd !== null
  }

  append(frame: Buffer): void {
    try {
      writeAll(this.#fd as number, frame, this.#size)
    } catch (error) {
      this.close()
      throw error
    }
    this.#size += frame.length
    this.appendedBytes += frame.length
  }

  /** The old file stays until the new one is whole. */
  replace(frames: Iterable<Buffer>): void {
    this.close()
    this.#fd = openSync(this.#partialPath, 'w', PRIVATE_FILE)
    this.#size = 0
    try {
      for (const frame of frames) this.append(frame)
      renameSync(this.#partialPath, this.#path)
    } catch (error) {
      this.close()
      removeFile(this.#partialPath)
      throw error
    }
    this.appendedBytes = 0
  }

  close(): void {
    if (this.#fd !== null) closeSync(this.#fd)
    this.#fd = null
  }
}
