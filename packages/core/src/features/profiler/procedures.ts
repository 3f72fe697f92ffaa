import { parseUtcOffset } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { refusedWith } from '../../kernel/input/schema-message.ts'
import { packageParameter } from '../apps/index.ts'
import { viewOf } from './analysis/view.ts'
import { baselineTool } from './baselines/baseline-tool.ts'
import { withCrashes } from './crash-markers.ts'
import { procedure } from './feature.ts'
import { labelParameter } from './label.ts'
import { messages } from './messages.ts'
import type { TimeRange } from './profile.ts'
import { csvOf, jsonOf } from './recordings/export.ts'
import { recordingId, recordTool } from './recordings/record-tool.ts'
import { MAX_RECORDING_MS } from './recordings/recordings.ts'
import { snapshotTool } from './snapshot-tool.ts'

const appOnDevice = { device: z.string(), app: packageParameter }
const timeRange = z
  .strictObject({ from: z.number(), to: z.number() })
  .refine(({ from, to }) => from < to, refusedWith(messages.emptyRange()))
const viewRequest = {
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

  liveView: procedure.input(z.strictObject({ ...appOnDevice, ...viewRequest })).query(({ ctx, input }) => {
    const { profiler, devices, crashes } = ctx.services
    const device = devices.byId(input.device)
    const sampler = profiler.samplers.find(device, { package: input.app })
    const aheadMs = (sampler ?? device).now() - Date.now()
    const profile = sampler?.profile ?? { samples: [], markers: [] }
    const deviceKey = devices.historyKey(device)
    const scope = { package: input.app, range: input.range, aheadMs }
    const whole = deviceKey === null ? profile : withCrashes(profile, crashes, { ...scope, deviceKey })
    return viewOf(whole, input, ctx.signal)
  }),

  recordings: procedure
    .input(z.strictObject({ simulated: z.boolean() }))
    .query(({ ctx, input }) => ctx.services.profiler.recordings.list(input.simulated)),

  /** Its times are those since the recording began, so that two can be laid over each other. */
  recordingView: procedure.input(z.strictObject({ id: recordingId, ...viewRequest })).query(async ({ ctx, input }) => {
    const { recording, profile } = await ctx.services.profiler.recordings.read(input.id, ctx.signal)
    const { startedAt } = recording
    const absolute = ({ from, to }: TimeRange): TimeRange => ({ from: from + startedAt, to: to + startedAt })
    const range = absolute(input.range)
    const selection = input.selection && absolute(input.selection)
    return viewOf(profile, { range, selection, buckets: input.buckets, origin: startedAt }, ctx.signal)
  }),

  /** Unlike the tool, it may start before the app does. It goes on when the page is closed. Gives the id. */
  startRecording: procedure
    .input(z.strictObject({ ...appOnDevice, label: labelParameter }))
    .mutation(async ({ ctx: { services, caller, signal }, input: { device, app, label } }) => {
      const request = { package: app, label, durationMs: MAX_RECORDING_MS }
      return (await services.profiler.recordings.start(caller, services.devices.byId(device), request, signal)).id
    }),

  stopRecording: procedure.input(z.strictObject({ id: recordingId })).mutation(async ({ ctx, input }) => {
    await ctx.services.profiler.recordings.stop(ctx.caller, input.id, ctx.signal)
  }),

  labelRecording: procedure
    .input(z.strictObject({ id: recordingId, label: labelParameter }))
    .mutation(({ ctx, input }) => ctx.services.profiler.recordings.archive.relabel(input.id, input.label ?? null)),

  deleteRecording: procedure
    .input(z.strictObject({ id: recordingId }))
    .mutation(({ ctx, input }) => ctx.services.profiler.recordings.archive.delete(input.id)),

  /** Gives a link to the file. */
  exportRecording: procedure
    .input(z.strictObject({ id: recordingId, format: z.enum(['json', 'csv']) }))
    .mutation(async ({ ctx: { services, caller, signal }, input: { id, format } }) => {
      const { recording, profile } = await services.profiler.recordings.read(id, signal)
      const content = (format === 'csv' ? csvOf : jsonOf)(recording, profile)
      const file = await services.artifacts.save(caller, `recording.${format}`, content, {
        folder: 'downloads',
        signal,
      })
      return services.artifacts.links.to(file.id)
    }),
})
