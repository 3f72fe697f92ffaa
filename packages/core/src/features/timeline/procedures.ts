import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { annotateTool } from './annotate-tool.ts'
import { cursorOfNote } from './events.ts'
import { procedure } from './feature.ts'
import { liveTimeline } from './live.ts'
import { storyTimeline } from './story.ts'

const MAX_SPAN_MS = 7 * 24 * 3_600_000

const time = z.number().min(0).max(8e12)

const deviceProcedure = procedure.input(z.object({ device: z.string() })).use(({ ctx: { services }, input, next }) => {
  const device = services.devices.byId(input.device)
  return next({ ctx: { device, log: services.logs.of(device) } })
})

export const timelineRouter = router({
  annotate: annotateTool,

  /** `to` is null for now. */
  view: deviceProcedure
    .input(
      z.object({
        app: z.string().max(500).nullable(),
        to: time.nullable(),
        spanMs: z.number().min(100).max(MAX_SPAN_MS),
        buckets: z.int().min(1).max(2000),
      }),
    )
    .query(({ ctx: { services, caller, device, log, signal }, input: { app, to, spanMs, buckets } }) =>
      log.holding(async () => {
        const [now, step] = [device.now(), spanMs / buckets]
        // On a grid, so that the bars keep their shape as time passes.
        const end = Math.ceil(Math.min(to ?? now, now) / step) * step
        const view = await liveTimeline(
          { services, caller },
          device,
          { app, buckets, range: { from: end - spanMs, to: end } },
          signal,
        )
        return { ...view, now }
      }),
    ),

  story: procedure
    .input(z.strictObject({ source: z.string(), crash: z.int() }))
    .query(({ ctx, input }) => storyTimeline(ctx, input.source, input.crash)),

  /** Those whose rows the log has. */
  notesOnRows: deviceProcedure.query(({ ctx: { services, device, log } }) =>
    services.timeline.between(services.devices.historyKey(device) ?? -1).flatMap((note) => {
      const cursor = cursorOfNote(services, log, note)
      return cursor ? { id: note.id, note: note.note, caller: note.caller, cursor } : []
    }),
  ),

  notesOnIssue: procedure
    .input(z.strictObject({ issue: z.string() }))
    .query(({ ctx, input }) => ctx.services.timeline.onIssue(input.issue)),

  removeNote: procedure
    .input(z.strictObject({ id: z.int() }))
    .mutation(({ ctx, input }) => ctx.services.timeline.remove(input.id)),
})
