import { BlockFile, type BlockLocation } from '../history/block-file.ts'
import type { Shape, Stamps } from '../history/row-unpacking.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { BlockShape, SearchedBlock } from './searched-block.ts'

/** A stored block, as plain data. */
export interface FiledPlace extends Pick<SearchedBlock, 'minTime' | 'maxTime'> {
  readonly location: BlockLocation
}

/** Reads each part of a stored block when it is first asked for, and throws UnreadableBlock if it cannot. */
export class FiledBlock implements SearchedBlock {
  readonly firstSeq: number
  readonly minTime: number
  readonly maxTime: number
  readonly #file: BlockFile
  #grams: Uint8Array | null | undefined
  #text: Buffer | undefined
  #shape: (Shape & BlockShape) | undefined
  #stamps: Stamps | undefined
  #processes: LoggedProcess[] | undefined
  #uids: Int32Array | undefined

  constructor({ location, minTime, maxTime }: FiledPlace) {
    this.firstSeq = location.firstSeq
    this.minTime = minTime
    this.maxTime = maxTime
    this.#file = new BlockFile(location)
  }

  get grams(): Uint8Array | null {
    if (this.#grams === undefined) this.#grams = this.#file.grams()
    return this.#grams
  }

  get text(): Buffer {
    this.#text ??= this.#file.text()
    return this.#text
  }

  get shape(): Shape & BlockShape {
    if (!this.#shape) {
      const shape = this.#file.shape()
      this.#shape = { ...shape, starts: shape.textStarts }
    }
    return this.#shape
  }

  get stamps(): Stamps {
    this.#stamps ??= this.#file.stamps()
    return this.#stamps
  }

  get processes(): LoggedProcess[] {
    this.#processes ??= this.#file.details().processes
    return this.#processes
  }

  /** After the priority. */
  tagStart(row: number): number {
    return (this.shape.starts[row] ?? 0) + 1
  }

  buffer(row: number): number {
    return this.shape.buffers[row] ?? 0
  }

  uid(row: number): number {
    this.#uids ??= this.#file.uids()
    return this.#uids[row] ?? 0
  }
}
