// What the panel's procedures take alike, for one log and for all.
import { MAX_QUERY_LENGTH } from '@droiddeck/android'
import { z } from 'zod'

const MAX_WINDOW_ROWS = 500
export const MAX_RANGES = 10_000

const rowCount = z.int().min(0).max(MAX_WINDOW_ROWS)

export const viewInput = z.strictObject({
  /** The id of a device, of a stored log or of an opened file. */
  device: z.string(),
  query: z.string().max(10 * MAX_QUERY_LENGTH),
  matchCase: z.boolean().default(false),
  app: z.string().min(1).max(500).nullable().default(null),
  after: z.string().nullable().default(null),
})

export const windowInput = z.object({ before: rowCount, after: rowCount, isCancelled: z.boolean().default(false) })
export const exportFormat = z.enum(['threadtime', 'jsonl'])
export const typedTime = z.string().trim().min(1).max(100)
