import { closeSync, fstatSync, openSync, readSync, rmSync, writeSync } from 'node:fs'
import { type ReadAt, UnreadableBlock } from './frame.ts'

/** Logs hold personal data. */
export const PRIVATE_FILE = 0o600
export const PRIVATE_FOLDER = 0o700

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code

/** A file that is gone or on a bad sector is unreadable. A passing failure, such as too many open files, is thrown as it is. */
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
    if (codeOf(cause) === 'ENOENT' || codeOf(cause) === 'EIO') throw new UnreadableBlock(path, { cause })
    throw cause
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

/** A disk that fills up takes a part of the bytes without an error, and fails on the rest. */
export function writeAll(fd: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done, bytes.length - done, position + done)
}

export function removeFile(path: string): void {
  rmSync(path, { force: true })
}
