import type { LoggedProcess } from '../store/rows.ts'

export interface BlockShape {
  /** A row's bytes in the text run from its start to the next row's. A marker has none. */
  readonly starts: Uint32Array
  readonly messageStarts: Uint32Array
  /** 0 for a marker. */
  readonly priorities: Uint8Array
}

/** What only some searches need to know of each row. */
export interface BlockOrigins {
  readonly crashFlags: Uint8Array
  readonly processSlots: Uint16Array
  readonly tids: Int32Array
}

/** A block as a search sees it, hot or stored. A stored one reads each part when it is first asked for. */
export interface SearchedBlock {
  readonly firstSeq: number
  readonly minTime: number
  readonly maxTime: number
  /** See gram-bitmap.ts. */
  readonly grams: Uint8Array | null
  /** Each entry ends in its tag, a NUL and its message. */
  readonly text: Buffer
  readonly shape: BlockShape
  readonly origins: BlockOrigins
  readonly stamps: { readonly times: Float64Array; readonly loggedAt: Float64Array }
  readonly processes: readonly LoggedProcess[]
  tagStart(row: number): number
  buffer(row: number): number
  uid(row: number): number
}
