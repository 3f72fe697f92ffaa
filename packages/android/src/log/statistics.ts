// The first table of `logcat -S` (logd/LogStatistics.cpp), whose cells are "bytes/entries".
import { LOG_BUFFERS, type LogBuffer } from './buffers.ts'

export interface BufferStatistics {
  /** The entries that logd has taken since it started. Clearing does not change it. */
  accepted: number
  /** The entries that it has now. null if that could not be read. */
  held: number | null
}

export type LogStatistics = ReadonlyMap<LogBuffer, BufferStatistics>

/** A cell of this width leaves no space before the next, as happens after some ten million entries. */
const COLUMN_WIDTH = 19
/** A count is a size_t. */
const MAX_DIGITS = 20
const MAX_TABLE_CHARS = 4096

/** Every way to read a row as cells, each as its counts of entries. */
function* readingsOf(row: string): Generator<number[]> {
  const [, bytes, digits] = /^(0|[1-9]\d*)\/(\d+)/.exec(row) ?? []
  if (!bytes || !digits) return
  const countStart = bytes.length + 1
  const rest = row.slice(countStart + digits.length)
  if (rest.trim() === '') yield [Number(digits)]
  else if (rest.startsWith(' ')) for (const others of readingsOf(rest.trimStart())) yield [Number(digits), ...others]
  else {
    for (let length = Math.max(1, COLUMN_WIDTH - countStart); length < Math.min(digits.length, MAX_DIGITS); length++) {
      const count = Number(digits.slice(0, length))
      for (const others of readingsOf(row.slice(countStart + length))) yield [count, ...others]
    }
  }
}

/** From Android 8 the last column is the sum of the others, which tells where cells that ran together end. */
function acceptedCounts(row: string, bufferCount: number, hasSum: boolean): number[] | null {
  const fits = (counts: number[]): boolean => {
    const sum = counts.slice(0, bufferCount).reduce((total, count) => total + count, 0)
    return hasSum ? counts.length === bufferCount + 1 && counts.at(-1) === sum : counts.length === bufferCount
  }
  const [reading, another] = readingsOf(row).take(10_000).filter(fits)
  return reading && !another ? reading : null
}

export function parseLogStatistics(text: string): LogStatistics | null {
  const [, heading, totals, now = ''] =
    /^(size\/num .*)\r?\nTotal +(.*)(?:\r?\n(Now.*))?/m.exec(text.slice(0, MAX_TABLE_CHARS)) ?? []
  if (!heading || !totals) return null
  const columns = [...heading.matchAll(/(?<= )\S+/g)]
  const hasSum = columns.at(-1)?.[0] === 'Total'
  const bufferColumns = hasSum ? columns.slice(0, -1) : columns
  if (totals.split('/').length !== columns.length + 1 || bufferColumns.length > LOG_BUFFERS.length + 1) return null
  const counts = acceptedCounts(totals, bufferColumns.length, hasSum)
  if (!counts?.every(Number.isSafeInteger)) return null

  const statistics = new Map<LogBuffer, BufferStatistics>()
  for (const [position, column] of bufferColumns.entries()) {
    const buffer = LOG_BUFFERS.find((name) => name === column[0])
    // Up to Android 12 an empty buffer's cell is blank, so this row is read by position.
    const cell = now.slice(column.index, column.index + COLUMN_WIDTH)
    const count = /^\d+\/(\d{1,10})(?: |$)/.exec(cell)?.[1]
    const isEmpty = now !== '' && cell.trim() === ''
    const held = count ? Number(count) : isEmpty ? 0 : null
    if (buffer) statistics.set(buffer, { accepted: counts[position] ?? 0, held })
  }
  return statistics.size > 0 ? statistics : null
}
