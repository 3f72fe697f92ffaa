import { MAX_QUERY_LENGTH } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { mergedRouter } from './merged/procedures.ts'
import { exportFormat, MAX_RANGES, typedTime, viewInput, windowInput } from './panel-inputs.ts'
import { recentMarkers } from './recent-markers.ts'
import { rowsAtStamps, typedStretch } from './typed-time.ts'

const seq = z.int().min(0)
const frozenAt = seq.nullable().default(null)
const time = z.number().min(0).max(8e12)
const storedQuery = z.string().trim().min(1).max(MAX_QUERY_LENGTH)

const viewProcedure = procedure.input(z.object({ view: viewInput })).use(({ ctx, input, next }) => {
  const { logs } = ctx.services
  const { device, ...view } = input.view
  return logs.holdingById(device, (source) => next({ ctx: { store: logs.store, source, view } }))
})

export const logsRouter = router({
  /**
   * The rows around one position in a view. With `seen`, it answers only once something has changed. A panel has one such
   * request open at a time, so a slow browser gets fewer frames and nothing ever queues up for it.
   */
  window: viewProcedure
    .input(
      windowInput.extend({
        at: z.union([z.literal('end'), z.strictObject({ seq }), z.strictObject({ share: z.number().min(0).max(1) })]),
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
    .query(({ ctx: { store, source, view, signal }, input }) =>
      recentMarkers(store, source, { ...input, view }, signal),
    ),

  rowsWithin: procedure
    .input(z.strictObject({ device: z.string(), from: time, to: time }))
    .query(async ({ ctx: { services }, input: { device, from, to } }) => {
      const { store } = services.logs
      const source = services.logs.sourceById(device)
      const { now } = await store.status(source)
      return store.rowsWithin(source, { from, to, skewMs: now - Date.now() })
    }),

  /** The rows of a time as a person types it, on the log's own clock. */
  atTime: procedure.input(z.strictObject({ device: z.string(), time: typedTime })).query(({ ctx, input }) => {
    const { logs } = ctx.services
    return logs.holdingById(input.device, async (source) => {
      const { zone, now } = await logs.store.status(source)
      const stretch = typedStretch(input.time, zone, now)
      return { ...stretch, ...(await rowsAtStamps(logs.store, source, stretch, ctx.signal)) }
    })
  }),

  export: viewProcedure
    .input(
      z.object({
        format: exportFormat,
        ranges: z
          .array(z.tuple([seq, seq]))
          .max(MAX_RANGES)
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

  merged: mergedRouter,

  /** Every log, of devices that are there and of those that are gone. */
  list: procedure.query(({ ctx }) => ctx.services.logs.list()),

  queries: procedure.query(({ ctx }) => ctx.services.logs.savedQueries.read()),

  noteQuery: procedure
    .input(z.strictObject({ query: storedQuery }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.noteUse(input.query)),

  saveQuery: procedure
    .input(z.strictObject({ query: storedQuery, saved: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.setSaved(input.query, input.saved)),
})
