import { parseUtcOffset } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { packageParameter } from '../apps/index.ts'
import { viewOf } from './analysis/view.ts'
import { baselineTool } from './baselines/baseline-tool.ts'
import { procedure } from './feature.ts'
import type { TimeRange } from './profile.ts'
import { csvOf, jsonOf } from './recordings/export.ts'
import { labelParameter, recordTool } from './recordings/record-tool.ts'
import { MAX_RECORDING_MS } from './recordings/recorder.ts'
import { snapshotTool } from './snapshot-tool.ts'

const recordingId = z.string().min(1).max(64)
const appOnDevice = { device: z.string(), app: packageParameter }
const timeRange = z.strictObject({ from: z.number(), to: z.number() }).refine(({ from, to }) => from < to, 'is empty')
const viewWish = {
  range: timeRange,
  selection: timeRange.nullable(),
  buckets: z.int().min(10).max(1000),
}

export const profilerRouter = router({
  snapshot: snapshotTool,
  record: recordTool,
  baseline: baselineTool,

  /** Has the app sampled for as long as it is subscribed to, and yields after each sample. */
  live: procedure.input(z.strictObject(appOnDevice)).subscription(async function* ({
    ctx: { services, signal },
    input,
  }) {
    const device = services.devices.byId(input.device)
    const { sampler, release } = services.profiler.samplers.view(device, { package: input.app })
    try {
      yield* sampler.changes.values(() => {
        const now = sampler.now()
        return {
          bounds: { from: Math.min(now - 1, sampler.profile.samples[0]?.time ?? now), to: now },
          offsetMinutes: parseUtcOffset(device.zone.formatIso(now)),
          processes: sampler.processes,
          problems: sampler.problems,
        }
      }, signal)
    } finally {
      release()
    }
  }),

  liveView: procedure.input(z.strictObject({ ...appOnDevice, ...viewWish })).query(({ ctx, input }) => {
    const { profiler, devices } = ctx.services
    const device = devices.byId(input.device)
    const sampler = profiler.samplers.find(device, { package: input.app })
    const aheadMs = (sampler ?? device).now() - Date.now()
    const profile = sampler?.profile ?? { samples: [], markers: [] }
    const whole = profiler.withCrashes(profile, devices.historyKey(device), input.app, input.range, aheadMs)
    return viewOf(whole, input, ctx.signal)
  }),

  recordings: procedure.input(z.strictObject({ simulated: z.boolean() })).query(
    ({
      ctx: {
        services: { profiler },
      },
      input,
    }) =>
      profiler.archive
        .list(input.simulated)
        .map((one) => ({ ...one, endedAt: profiler.recorder.unwritten(one.id)?.now ?? one.endedAt })),
  ),

  /** Its times are those since the recording began, so that two can be laid over each other. */
  recordingView: procedure.input(z.strictObject({ id: recordingId, ...viewWish })).query(async ({ ctx, input }) => {
    const { recording, profile } = await ctx.services.profiler.recorded(input.id, ctx.signal)
    const { startedAt } = recording
    const absolute = ({ from, to }: TimeRange): TimeRange => ({ from: from + startedAt, to: to + startedAt })
    const [range, selection] = [absolute(input.range), input.selection && absolute(input.selection)]
    return viewOf(profile, { range, selection, buckets: input.buckets, origin: startedAt }, ctx.signal)
  }),

  /** It goes on when the page is closed. Gives the id. */
  startRecording: procedure
    .input(z.strictObject({ ...appOnDevice, label: labelParameter }))
    .mutation(({ ctx, input: { device, app, label } }) => {
      const { profiler, devices, calls } = ctx.services
      const [begun, wish] = [Promise.withResolvers<string>(), { package: app, label, durationMs: MAX_RECORDING_MS }]
      calls
        .during(ctx, new AbortController().signal, ({ controller }) =>
          profiler.record(devices.byId(device), wish, begun.resolve, controller.signal),
        )
        .catch((cause: unknown) => {
          const error = toDroidDeckError(cause)
          if (error.code === 'STORAGE_FAILED') console.error(`DroidDeck: a recording was cut short. ${error.message}`)
          begun.reject(error)
        })
      return begun.promise
    }),

  stopRecording: procedure.input(z.strictObject({ id: recordingId })).mutation(async ({ ctx, input: { id } }) => {
    const { recorder, archive } = ctx.services.profiler
    if (!recorder.stop(id) && archive.get(id).state === 'recording')
      throw new DroidDeckError('BUSY', 'Another DroidDeck process is making this recording. Stop it there.')
    await archive.changes.until(() => recorder.unwritten(id) === null, ctx.signal)
  }),

  labelRecording: procedure
    .input(z.strictObject({ id: recordingId, label: labelParameter }))
    .mutation(({ ctx, input }) => ctx.services.profiler.archive.relabel(input.id, input.label ?? null)),

  deleteRecording: procedure
    .input(z.strictObject({ id: recordingId }))
    .mutation(({ ctx, input }) => ctx.services.profiler.archive.delete(input.id)),

  exportRecording: procedure
    .input(z.strictObject({ id: recordingId, format: z.enum(['json', 'csv']) }))
    .mutation(async ({ ctx: { services, signal }, input }) => {
      const { recording, profile } = await services.profiler.recorded(input.id, signal)
      return (input.format === 'csv' ? csvOf : jsonOf)(recording, profile, signal)
    }),
})
