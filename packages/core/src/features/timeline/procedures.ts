import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { logOwner } from '../logs/index.ts'
import { procedure } from './feature.ts'
import { liveTimeline } from './live.ts'
import { logClock } from './log-clock.ts'
import { storyTimeline } from './story.ts'
import { timelineTool } from './tool/tool.ts'

const MAX_SPAN_MS = 20 * 365 * 86_400_000

const time = z.number().min(0).max(8e12)

export const timelineRouter = router({
  read: timelineTool,

  /** `to` is null for the present. `device` may be the id of a stored log. */
  view: procedure
    .input(
      z.object({
        device: z.string(),
        app: z.string().max(500).nullable(),
        to: time.nullable(),
        spanMs: z.number().min(100).max(MAX_SPAN_MS),
        buckets: z.int().min(1).max(2000),
      }),
    )
    .query(async ({ ctx, input }) => {
      const { app, to, spanMs, buckets } = input
      const { logs } = ctx.services
      const owner = await logOwner(ctx.services, input.device)
      return logs.holdingById(input.device, async (source) => {
        const clock = await logClock(logs.store, source, owner, ctx.signal)
        // A device that is gone has its present just after its last line, with some of the gap since then in view.
        const now = Math.min(clock.now, (clock.endedAt ?? clock.now) + spanMs / 10)
        const step = spanMs / buckets
        // The end lies on a grid, so that the bars keep their shape as time passes.
        const end = Math.ceil(Math.min(to ?? now, now) / step) * step
        const range = { from: end - spanMs, to: end }
        const view = await liveTimeline(ctx, { owner, source, clock, app, buckets, range }, ctx.signal)
        return { ...view, now, beganAt: clock.beganAt }
      })
    }),

  story: procedure
    .input(z.strictObject({ source: z.string(), crash: z.int() }))
    .query(({ ctx, input }) => storyTimeline(ctx, input.source, input.crash, ctx.signal)),
})
