import { closeSync, fstatSync, openSync, readSync, rmSync, writeSync } from 'node:fs'
import { type ReadAt, UnreadableBlock } from './frame.ts'

/** Logs hold personal data. */
export const PRIVATE_FILE = 0o600
export const PRIVATE_FOLDER = 0o700

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code

/** A file that is gone or on a bad sector is unreadable. A passing failure, such as too many open files, stays as it is. */
function readFailure(path: string, cause: unknown): unknown {
  return codeOf(cause) === 'ENOENT' || codeOf(cause) === 'EIO' ? new UnreadableBlock(path, { cause }) : cause
}

export function readingFile<Result>(path: string, read: (readAt: ReadAt, size: () => number) => Result): Result {
  let fd: number | undefined
  try {
    const opened = openSync(path, 'r')
    fd = opened
    const readAt: ReadAt = (offset, length) => {
      const bytes = Buffer.allocUnsafe(length)
      return bytes.subarray(0, readSync(opened, bytes, 0, length, offset))
    }
    return read(readAt, () => fstatSync(opened).size)
  } catch (cause) {
    throw readFailure(path, cause)
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

const REUSED_BYTES = 512 * 1024

/** For reading thousands of blocks in turn, which would mostly be spent on opening files and collecting buffers. */
export class BlockReader {
  readonly #memory = Buffer.allocUnsafeSlow(REUSED_BYTES)
  #used = 0
  #file: { path: string; fd: number } | null = null

  /** What it gave for the last block is overwritten from now on. */
  nextBlock(path: string): ReadAt {
    this.#used = 0
    return (offset, length) => {
      const bytes = this.#take(length)
      try {
        return bytes.subarray(0, readSync(this.#open(path), bytes, 0, length, offset))
      } catch (cause) {
        throw readFailure(path, cause)
      }
    }
  }

  /** It can be used again afterwards. */
  close(): void {
    if (this.#file) closeSync(this.#file.fd)
    this.#file = null
  }

  #open(path: string): number {
    if (this.#file?.path !== path) this.close()
    this.#file ??= { path, fd: openSync(path, 'r') }
    return this.#file.fd
  }

  #take(length: number): Buffer {
    if (this.#used + length > REUSED_BYTES) return Buffer.allocUnsafe(length)
    this.#used += length
    return this.#memory.subarray(this.#used - length, this.#used)
  }
}

/** A disk that fills up takes a part of the bytes without an error, and fails on the rest. */
export function writeAll(fd: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done, bytes.length - done, position + done)
}

export function removeFile(path: string): void {
  rmSync(path, { force: true })
}
