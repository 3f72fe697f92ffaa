import { closeSync, ftruncateSync, openSync } from 'node:fs'
import { PRIVATE_FILE, removeFile, writeAll } from './file-access.ts'
import { segmentPath, sizeOf } from './log-files.ts'

/** Retention removes whole segments, so none spans much more than this. */
const MAX_SPAN_MS = 6 * 3_600_000

/** Appends one term's sealed blocks. It keeps no file open, so that a suspended writer holds no space that was given back. */
export class SegmentWriter {
  readonly #folder: string
  readonly #term: number
  readonly #maxBytes: number
  #current: { path: string; size: number; beganAt: number } | null = null

  constructor(folder: string, term: number, maxBytes: number) {
    this.#folder = folder
    this.#term = term
    this.#maxBytes = maxBytes
  }

  /** Whether the next block begins a segment, as it does once the current one has been removed or cut. */
  beginsSegment(capturedAt: number): boolean {
    const current = this.#current
    const goesOn =
      current &&
      current.size < this.#maxBytes &&
      capturedAt - current.beganAt < MAX_SPAN_MS &&
      sizeOf(current.path) === current.size
    if (!goesOn) this.#current = null
    return !goesOn
  }

  /** Writes all of the frames or none. Gives where the last one is. */
  append(frames: readonly Buffer[], firstSeq: number, capturedAt: number): { path: string; offset: number } {
    const segment = this.#current ?? {
      path: segmentPath(this.#folder, firstSeq, this.#term),
      size: 0,
      beganAt: capturedAt,
    }
    const { path } = segment
    this.#current = null
    const fd = openSync(path, segment.size === 0 ? 'w' : 'r+', PRIVATE_FILE)
    let offset = segment.size
    let size = segment.size
    try {
      for (const frame of frames) {
        offset = size
        writeAll(fd, frame, offset)
        size += frame.length
      }
    } catch (error) {
      if (segment.size === 0) removeFile(path)
      else ftruncateSync(fd, segment.size)
      throw error
    } finally {
      closeSync(fd)
    }
    this.#current = { ...segment, size }
    return { path, offset }
  }
}
