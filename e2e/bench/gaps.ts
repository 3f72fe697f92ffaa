import type { Running } from '../support/droiddeck.ts'

export type Gap = Awaited<ReturnType<Running['api']['logcat']['read']['mutate']>>['gaps'][number]

export const rowOf = (cursor: string): number => Number(cursor.split(':').at(-1))

/** The gaps that are rows of a device's log, as they stand now, and the first row that the ring still has. */
export async function readGaps(
  { api }: Running,
  serial: string,
): Promise<{ gaps: (Gap & { cursor: string })[]; firstRow: number }> {
  const { gaps, nextCursor, searched } = await api.logcat.read.mutate({ serial, tag: 'a tag that no line has' })
  return {
    gaps: gaps.flatMap((gap) => (gap.cursor === null ? [] : { ...gap, cursor: gap.cursor })),
    firstRow: rowOf(nextCursor) - searched.rows + 1,
  }
}

export const linesCountedBy = (gaps: readonly Gap[]): number => gaps.reduce((sum, { count }) => sum + (count ?? 0), 0)
