import { RawEntry, V1_HEADER } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { BlockOrigins, BlockShape, SearchedBlock } from './searched-block.ts'

/** A block in memory, as plain data. Its arrays are the block's own, so shared memory is not copied. */
export interface HotColumns
  extends Pick<SearchedBlock, 'firstSeq' | 'minTime' | 'maxTime' | 'shape' | 'origins' | 'stamps' | 'processes'> {
  readonly bytes: Uint8Array
}

export function hotColumns(block: LogBlock): HotColumns {
  const { firstSeq, minTime, maxTime, bytes, starts, messageStarts, priorities, crashFlags, tids, times, loggedAt } =
    block
  return {
    firstSeq,
    minTime,
    maxTime,
    bytes,
    shape: { starts, messageStarts, priorities },
    origins: { crashFlags, tids, processSlots: block.processes.slots },
    stamps: { times, loggedAt },
    processes: block.processes.values.map(({ pid, uid, name, package: app }) => ({ pid, uid, name, package: app })),
  }
}

export class HotBlock implements SearchedBlock {
  readonly firstSeq: number
  readonly minTime: number
  readonly maxTime: number
  readonly grams = null
  readonly text: Buffer
  readonly shape: BlockShape
  readonly origins: BlockOrigins
  readonly stamps: SearchedBlock['stamps']
  readonly processes: readonly LoggedProcess[]
  readonly #header: RawEntry

  constructor({ firstSeq, minTime, maxTime, bytes, shape, origins, stamps, processes }: HotColumns) {
    this.firstSeq = firstSeq
    this.minTime = minTime
    this.maxTime = maxTime
    this.text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    this.shape = shape
    this.origins = origins
    this.stamps = stamps
    this.processes = processes
    this.#header = new RawEntry(this.text)
  }

  /** After the header, whose size is in its third byte, and the priority. */
  tagStart(row: number): number {
    const start = this.shape.starts[row] ?? 0
    return start + (this.text[start + 2] || V1_HEADER) + 1
  }

  buffer(row: number): number {
    return this.#header.moveTo(this.shape.starts[row] ?? 0).buffer
  }

  uid(row: number): number {
    return this.#header.moveTo(this.shape.starts[row] ?? 0).uid
  }
}
