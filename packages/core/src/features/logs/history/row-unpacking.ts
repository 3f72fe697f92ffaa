// Reads the sections that row-packing.ts makes.
import { UNKNOWN_UID, V1_HEADER, V3_HEADER, V4_HEADER } from '@droiddeck/android'
import { BLOCK_BYTES, BLOCK_ROWS, type LogBlock } from '../ring/block.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { Details } from './details.ts'
import { decodeTimes } from './time-coding.ts'

export const CRASH_BIT = 0x80
/** pid, tid, buffer, uid, and the header's size above the process's slot. */
export const THREAD_FIELDS = 5
const SHAPE_BYTES_PER_ROW = 7

export interface Shape {
  /** A row's payload runs in the text from its start to the next row's. A marker has none. */
  textStarts: Uint32Array
  /** In the text. */
  messageStarts: Uint32Array
  /** 0 for a marker. */
  priorities: Uint8Array
  crashFlags: Uint8Array
  /** Places among the block's processes. */
  processSlots: Uint16Array
  tids: Int32Array
  buffers: Uint8Array
  /** Each row's number among the `threads`. */
  threadSlots: Uint16Array
  threads: Int32Array
}

export interface Stamps {
  times: Float64Array
  loggedAt: Float64Array
}

export type Extents = Pick<Shape, 'textStarts' | 'messageStarts' | 'priorities'>

/** Fills in the part of a shape that every search needs. */
export function unpackExtents(
  section: Buffer,
  rowCount: number,
  { textStarts, messageStarts, priorities }: Extents,
): void {
  const view = new DataView(section.buffer, section.byteOffset, section.length)
  let textEnd = 0
  for (let row = 0; row < rowCount; row++) {
    messageStarts[row] = textEnd + view.getUint16((rowCount + row) * 2, true)
    textEnd += view.getUint16(row * 2, true)
    textStarts[row + 1] = textEnd
    priorities[row] = view.getUint8(rowCount * 6 + row) & ~CRASH_BIT
  }
}

export function unpackShape(section: Buffer, rowCount: number): Shape {
  // The copies align the columns.
  const threadSlots = new Uint16Array(new Uint8Array(section.subarray(rowCount * 4, rowCount * 6)).buffer)
  const threads = new Int32Array(new Uint8Array(section.subarray(rowCount * SHAPE_BYTES_PER_ROW)).buffer)
  const textStarts = new Uint32Array(rowCount + 1)
  const messageStarts = new Uint32Array(rowCount)
  const priorities = new Uint8Array(rowCount)
  const crashFlags = new Uint8Array(rowCount)
  const processSlots = new Uint16Array(rowCount)
  const tids = new Int32Array(rowCount)
  const buffers = new Uint8Array(rowCount)
  unpackExtents(section, rowCount, { textStarts, messageStarts, priorities })
  for (let row = 0; row < rowCount; row++) {
    const flags = section[rowCount * 6 + row] as number
    if (flags === 0) continue
    const thread = (threadSlots[row] as number) * THREAD_FIELDS
    crashFlags[row] = flags >> 7
    tids[row] = threads[thread + 1] as number
    buffers[row] = threads[thread + 2] as number
    processSlots[row] = threads[thread + 4] as number
  }
  return { textStarts, messageStarts, priorities, crashFlags, processSlots, tids, buffers, threadSlots, threads }
}

export function unpackStamps(section: Buffer, rowCount: number): Stamps {
  const times = new Float64Array(rowCount)
  const loggedAt = new Float64Array(rowCount)
  decodeTimes(section, decodeTimes(section, 0, times, null), loggedAt, times)
  return { times, loggedAt }
}

export interface UnpackedRows {
  text: Buffer
  shape: Shape
  stamps: Stamps
  nanoseconds: Buffer
  details: Details
}

const headerSizeOf = ({ threads, threadSlots }: Shape, row: number): number =>
  (threads[(threadSlots[row] as number) * THREAD_FIELDS + 4] as number) >> 16 || V1_HEADER

/** An entry's, from its header. */
export function uidOf(shape: Shape, row: number): number {
  const thread = (shape.threadSlots[row] as number) * THREAD_FIELDS
  return headerSizeOf(shape, row) >= V4_HEADER ? (shape.threads[thread + 3] as number) : UNKNOWN_UID
}

function byteCountOf(shape: Shape, from: number): number {
  const { priorities, textStarts } = shape
  let byteCount = (textStarts[priorities.length] as number) - (textStarts[from] as number)
  for (let row = from; row < priorities.length; row++) if (priorities[row] !== 0) byteCount += headerSizeOf(shape, row)
  return byteCount
}

let scratch: Buffer | undefined

/** The entries from the row `from` on as the device sent them, valid until the next call. Fills in where each ends. */
function joinEntries({ text, shape, stamps, nanoseconds }: UnpackedRows, from: number, ends: Uint32Array): Buffer {
  const { textStarts, priorities, threads, threadSlots } = shape
  const { times } = stamps
  const rowCount = priorities.length
  scratch ??= Buffer.allocUnsafeSlow(BLOCK_BYTES * 2)
  const bytes = scratch
  const view = new DataView(bytes.buffer)
  // With both in one buffer, a payload is moved without making a view of it.
  text.copy(bytes, BLOCK_BYTES)
  let unknownAt = rowCount * 2 + ((rowCount + 1) >> 1)
  let at = 0
  for (let row = 0; row < rowCount; row++) {
    if (priorities[row] !== 0) {
      const thread = (threadSlots[row] as number) * THREAD_FIELDS
      const sizeField = (threads[thread + 4] as number) >> 16
      const headerSize = sizeField || V1_HEADER
      const textStart = textStarts[row] as number
      const length = (textStarts[row + 1] as number) - textStart
      const time = times[row] as number
      const seconds = Math.floor(time / 1000)
      const nibble = ((nanoseconds[rowCount * 2 + (row >> 1)] as number) >> ((row & 1) * 4)) & 0xf
      const belowMs = (nanoseconds[row * 2] as number) | ((nanoseconds[row * 2 + 1] as number) << 8) | (nibble << 16)
      view.setInt32(at, length | (sizeField << 16), true)
      view.setInt32(at + 4, threads[thread] as number, true)
      view.setInt32(at + 8, threads[thread + 1] as number, true)
      view.setUint32(at + 12, seconds, true)
      view.setInt32(at + 16, (time - seconds * 1000) * 1_000_000 + belowMs, true)
      if (headerSize >= V3_HEADER) view.setInt32(at + 20, threads[thread + 2] as number, true)
      if (headerSize >= V4_HEADER) view.setInt32(at + 24, threads[thread + 3] as number, true)
      if (headerSize > V4_HEADER)
        unknownAt += nanoseconds.copy(bytes, at + V4_HEADER, unknownAt, unknownAt + headerSize - V4_HEADER)
      bytes.copyWithin(at + headerSize, BLOCK_BYTES + textStart, BLOCK_BYTES + textStart + length)
      if (row >= from) at += headerSize + length
    }
    ends[row] = at
  }
  return bytes.subarray(0, at)
}

/** Adds the rows from `from` on to the end of a block. Says whether there was room for all of them. */
export function appendRows(block: LogBlock, rows: UnpackedRows, from = 0): boolean {
  const { shape, stamps, details } = rows
  const { textStarts, priorities, processSlots } = shape
  const rowCount = priorities.length
  const firstRow = block.rowCount
  const firstByte = block.starts[firstRow] as number
  if (firstRow + rowCount - from > BLOCK_ROWS || firstByte + byteCountOf(shape, from) > BLOCK_BYTES) return false

  const ends = new Uint32Array(rowCount)
  joinEntries(rows, from, ends).copy(block.bytes, firstByte)
  let { minTime, maxTime } = block
  for (let row = from, target = firstRow; row < rowCount; row++, target++) {
    const time = stamps.times[row] as number
    const end = firstByte + (ends[row] as number)
    if (time < minTime) minTime = time
    if (time > maxTime) maxTime = time
    block.starts[target + 1] = end
    block.messageStarts[target] = end - ((textStarts[row + 1] as number) - (shape.messageStarts[row] as number))
    if (priorities[row] === 0) continue
    const slot = processSlots[row] as number
    block.processes.set(target, details.processes[slot] as LoggedProcess, slot)
  }
  block.times.set(stamps.times.subarray(from), firstRow)
  block.loggedAt.set(stamps.loggedAt.subarray(from), firstRow)
  block.tids.set(shape.tids.subarray(from), firstRow)
  block.priorities.set(priorities.subarray(from), firstRow)
  block.crashFlags.set(shape.crashFlags.subarray(from), firstRow)
  for (const [row, marker] of details.markers) if (row >= from) block.markers.set(firstRow + row - from, marker)
  block.minTime = minTime
  block.maxTime = maxTime
  block.rowCount += rowCount - from
  return true
}
