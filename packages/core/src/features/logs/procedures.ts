import { MAX_QUERY_LENGTH } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { exportView } from './export.ts'
import { procedure } from './feature.ts'
import { shownRow } from './file-log.ts'
import { logcatTool } from './logcat-tool.ts'
import { firstSeqOf, viewDescription } from './panel-views.ts'
import { readRow } from './ring/rows.ts'
import { seqOf } from './search/match-list.ts'
import { rowsWithin } from './time-lookup.ts'
import { vocabularyOf } from './vocabulary.ts'

/** A slow query shows what it has found after this long, and goes on at the next request. */
const SCAN_BUDGET_MS = 100
const POLL_MS = 15_000
const MAX_WINDOW_ROWS = 500
const MAX_MARKER_ROWS = 2000

const seq = z.int().min(0)
/** For a paused panel: later rows are counted, and not shown. */
const frozenAt = seq.nullable().default(null)
const time = z.number().min(0).max(8e12)
const rowCount = z.int().min(0).max(MAX_WINDOW_ROWS)
const storedQuery = z.string().trim().min(1).max(MAX_QUERY_LENGTH)

const viewProcedure = procedure.input(z.object({ view: viewDescription })).use(({ ctx, input, next }) => {
  const log = ctx.services.logs.shown(input.view.device)
  return log.holding(() => next({ ctx: { log } }))
})

export const logsRouter = router({
  read: logcatTool,

  /**
   * The rows around one place in a view. With `seen`, it answers only once something has changed. A panel has one such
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
    .query(async ({ ctx: { services, log, signal }, input }) => {
      const { at, before, after, frozenAt, seen } = input
      const view = services.logs.views.open(log, input.view)
      const patience = view.filter.dependsOnTime ? 1000 : POLL_MS
      await log.changes.until(() => log.changes.version !== seen, signal, patience)

      const { version } = log.changes
      const scannedTo = log.ring.endSeq - 1
      const progress = await view.advance(signal, SCAN_BUDGET_MS)
      const matches = view.snapshot()
      const total = frozenAt === null ? matches.length : matches.countBefore(frozenAt + 1)
      const wanted = at === 'end' ? total : 'seq' in at ? matches.countBefore(at.seq) : Math.floor(at.share * total)
      const anchorIndex = Math.max(0, Math.min(wanted, total - 1))
      const firstIndex = Math.max(0, anchorIndex - before)
      const { ring, zone, state, problem } = log
      return {
        ring: ring.id,
        version: progress === null ? version : null,
        progress,
        rows: [...matches.between(firstIndex, Math.min(total, anchorIndex + after + 1))].map(({ block, row }) =>
          shownRow(log, readRow(block, row, zone)),
        ),
        firstIndex,
        anchorIndex,
        total,
        heldBack: matches.length - total,
        matchingEntries: matches.entryCount,
        heldEntries: ring.entryCount,
        evictedEntries: log.evictedGap(firstSeqOf(log, input.view))?.count ?? 0,
        firstSeq: ring.firstSeq,
        /** The last row that the view has reached, and so the last to select, clear or pause at. */
        lastSeq: frozenAt ?? Math.max(scannedTo, matches.seqAt(total - 1) ?? 0),
        zone: zone.name,
        state,
        problem: problem?.message ?? null,
      }
    }),

  /** The entries that hold the text. `nearest` has the two beside the row `boundary`, and the first and the last. */
  find: viewProcedure
    .input(z.object({ text: z.string().min(1).max(MAX_QUERY_LENGTH), boundary: seq, frozenAt }))
    .query(async ({ ctx: { services, log, signal }, input }) => {
      const view = services.logs.views.open(log, input.view, input.text)
      await view.advance(signal)
      const hits = view.snapshot().withoutMarkers()
      const count = input.frozenAt === null ? hits.length : hits.countBefore(input.frozenAt + 1)
      const before = Math.min(count, hits.countBefore(input.boundary))
      const positions = [0, before - 1, before, count - 1].filter((position) => position >= 0 && position < count)
      const nearest = positions.flatMap((position) => hits.seqAt(position) ?? [])
      return { count, before, nearest, firstSeq: log.ring.firstSeq }
    }),

  /** A view's gaps and events. The panel words them, and so has to search them itself. */
  markers: viewProcedure.input(z.object({ after: seq })).query(async ({ ctx: { services, log, signal }, input }) => {
    const view = services.logs.views.open(log, input.view)
    await view.advance(signal)
    const later = view
      .snapshot()
      .markers()
      .filter((place) => seqOf(place) > input.after)
    const rows = later.slice(0, MAX_MARKER_ROWS).map(({ block, row }) => readRow(block, row, log.zone))
    return { rows, hasMore: later.length > rows.length }
  }),

  /** For a stretch or a moment of the timeline. */
  rowsWithin: procedure
    .input(z.strictObject({ device: z.string(), from: time, to: time }))
    .query(({ ctx, input: { device, from, to } }) => {
      const log = ctx.services.logs.shown(device)
      return rowsWithin(log.ring, { from, to, skewMs: log.now() - Date.now() })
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
    .mutation(({ ctx: { services, log, signal }, input: { view, ...request } }) =>
      exportView(log, services.logs.views.open(log, view), { ...request, firstSeq: firstSeqOf(log, view) }, signal),
    ),

  vocabulary: procedure
    .input(z.strictObject({ device: z.string() }))
    .query(({ ctx: { services, signal }, input }) =>
      vocabularyOf(services.logs.shown(input.device).ring, services.config.logBuffers, signal),
    ),

  queries: procedure.query(({ ctx }) => ctx.services.logs.savedQueries.read()),

  noteQuery: procedure
    .input(z.strictObject({ query: storedQuery }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.noteUse(input.query)),

  saveQuery: procedure
    .input(z.strictObject({ query: storedQuery, saved: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.services.logs.savedQueries.setSaved(input.query, input.saved)),
})
