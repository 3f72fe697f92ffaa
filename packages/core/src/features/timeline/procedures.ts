import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { liveTimeline } from './live.ts'
import { storyTimeline } from './story.ts'

const MAX_SPAN_MS = 7 * 24 * 3_600_000

const time = z.number().min(0).max(8e12)

export const timelineRouter = router({
  /** `to` is null for now. */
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
    .query(({ ctx, input }) => {
      const { app, to, spanMs, buckets } = input
      const device = ctx.services.devices.byId(input.device)
      return ctx.services.logs.holding(device, async (source) => {
        const now = device.now()
        const step = spanMs / buckets
        // The end lies on a grid, so that the bars keep their shape as time passes.
        const end = Math.ceil(Math.min(to ?? now, now) / step) * step
        const range = { from: end - spanMs, to: end }
        return { ...(await liveTimeline(ctx, { device, source, app, buckets, range }, ctx.signal)), now }
      })
    }),

  story: procedure
    .input(z.strictObject({ source: z.string(), crash: z.int() }))
    .query(({ ctx, input }) => storyTimeline(ctx, input.source, input.crash, ctx.signal)),
})
