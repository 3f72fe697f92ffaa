// A cursor over several logs is each log's own cursor, with commas between. So it lasts as long as those logs do.
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'

/** For each log's id, the last row that has been read. */
export type Positions = Map<string, number>

export const logIdOf = (cursor: string): string => cursor.slice(0, cursor.indexOf(':'))

export const seqOf = (cursor: string): number => Number(cursor.slice(cursor.indexOf(':') + 1))

export function parseCursor(cursor: string): Positions {
  const parts = cursor.split(',')
  if (!parts.every((part) => /^[\da-f]{8}:\d{1,15}$/.test(part)))
    throw new DroidDeckError('ARGS_INVALID', messages.badCursor())
  return new Map(parts.map((part) => [logIdOf(part), seqOf(part)]))
}

export function formatCursor(positions: Positions): string {
  let cursor = ''
  for (const [id, seq] of positions) cursor += `${cursor && ','}${id}:${seq}`
  return cursor
}

/** Moves a cursor back, so that reading on from it gives these rows. */
export function cursorBefore(cursor: string, unread: Iterable<{ cursor: string }>): string {
  const positions = parseCursor(cursor)
  for (const row of unread) {
    const id = logIdOf(row.cursor)
    positions.set(id, Math.min(positions.get(id) ?? 0, seqOf(row.cursor) - 1))
  }
  return formatCursor(positions)
}

export function checkCursorFits(positions: Positions, logIds: readonly string[]): void {
  if (!logIds.some((id) => positions.has(id))) throw new DroidDeckError('CURSOR_EXPIRED', messages.foreignCursor())
}
