import { MAX_QUERY_LENGTH } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { logcatTool } from './logcat/tool.ts'

const MAX_WINDOW_ROWS = 500

const seq = z.int().min(0)
const frozenAt = seq.nullable().default(null)
const time = z.number().min(0).max(8e12)
const rowCount = z.int().min(0).max(MAX_WINDOW_ROWS)
const storedQuery = z.string().trim().min(1).max(MAX_QUERY_LENGTH)

const viewInput = z.strictObject({
  /** A device's id or an opened file's. */
  device: z.string(),
  query: z.string().max(10 * MAX_QUERY_LENGTH),
  matchCase: z.boolean().default(false),
  app: z.string().min(1).max(500).nullable().default(null),
  after: z.string().nullable().default(null),
})

const viewProcedure = procedure.input(z.object({ view: viewInput })).use(({ ctx, input, next }) => {
  const { logs } = ctx.services
  const { device, ...view } = input.view
  return logs.holdingById(device, (source) => next({ ctx: { store: logs.store, source, view } }))
})

export const logsRouter = router({
  read: logcatTool,

  /**
   * The rows around one position in a view. With `seen`, it answers only once something has changed. A panel has one such
   * request open at a time, so a slow browser gets fewer frames and nothing ever queues up for it.
   */
  window: viewProcedure
    .input(
      z.object({
        at: z.union([z.literal('end'), z.strictObject({ seq }), z.strictObject({ share: z.number().min(0).max(1) })]),
        before: rowCount,
        after: rowCount,
        frozenAt,
        seen: z.int().nullable(),
      }),
    )
    .query(({ ctx: { store, source, view, signal }, input }) => store.window(source, { ...input, view }, signal)),

  find: viewProcedure
    .input(z.object({ text: z.string().min(1).max(MAX_QUERY_LENGTH), boundary: seq, frozenAt }))
    .query(({ ctx: { store, source, view, signal }, input }) => store.find(source, { ...input, view }, signal)),

  /** The panel words gaps and events, and so has to search them itself. */
  markers: viewProcedure
    .input(z.object({ after: seq }))
    .query(({ ctx: { store, source, view, signal }, input }) => store.markers(source, { ...input, view }, signal)),

  rowsWithin: procedure
    .input(z.strictObject({ device: z.string(), from: time, to: time }))
    .query(async ({ ctx: { services }, input: { device, from, to } }) => {
      const { store } = services.logs
      const source = services.logs.sourceById(device)
      const { now } = await store.status(source)
      return store.rowsWithin(source, { from, to, skewMs: now - Date.now() })
    }),

  export: viewProcedure
    .input(
      z.object({
        format: z.enum(['threadtime', 'jsonl']),
        ranges: z
          .array(z.tuple([seq, seq]))
          .max(10_000)
          .optional(),
        isCopy: z.boolean().optional(),
      }),
    )
    .mutation(({ ctx: { store, source, view, signal }, input }) => store.export(source, { ...input, view }, signal)),

  vocabulary: procedure
    .input(z.strictObject({ device: z.string() }))
    .query(({ ctx: { services, signal }, input }) =>
      services.logs.store.vocabulary(services.logs.sourceById(input.device), signal),
    ),

  queries: procedure.query(({ ctx }) => ctx.services.logs.savedQueries.read()),

  noteQuery: procedure
    .input(z.strictObject({ query: storedQuery }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.noteUse(input.query)),

  saveQuery: procedure
    .input(z.strictObject({ query: storedQuery, saved: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.setSaved(input.query, input.saved)),
})
