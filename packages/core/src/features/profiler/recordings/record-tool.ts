import { z } from 'zod'
import type { Context } from '../../../kernel/calls/context.ts'
import { packageParameter, userParameter } from '../../apps/index.ts'
import type { Device } from '../../devices/index.ts'
import { serialParameter } from '../../devices/index.ts'
import { recordingText } from '../describe.ts'
import type { ProfilerServices } from '../feature.ts'
import { deviceTool } from '../feature.ts'
import { requireRunning } from '../snapshot.ts'
import { MAX_RECORDING_MS } from './recorder.ts'
import { type RecordingSummary, summarize } from './summary.ts'

export const labelParameter = z.string().trim().min(1).max(200).optional()

const input = z.strictObject({
  serial: serialParameter,
  package: packageParameter,
  user: userParameter,
  durationMs: z.int().min(1000).max(MAX_RECORDING_MS).default(10_000),
  label: labelParameter,
})

async function record(
  { services: { profiler } }: Context<ProfilerServices>,
  device: Device,
  wish: z.output<typeof input>,
  onBegin: (id: string) => void,
  signal: AbortSignal,
): Promise<RecordingSummary> {
  const { id, problems } = await profiler.record(device, wish, onBegin, signal)
  const { recording, profile } = await profiler.recorded(id, signal)
  return summarize(recording, profile, problems)
}

export const recordTool = deviceTool({
  name: 'adb_perf_record',
  description:
    "Records a running app's CPU, threads, memory and frames, across restarts, and stores that for the Profiler tab.",
  input,
  effect: 'read',
  summary: ({ package: name, durationMs }) => `Record ${name} for ${Math.round(durationMs / 1000)} s`,
  deadlineMs: ({ durationMs }) => durationMs + 120_000,
  background: 'Records while you drive the app. The job ends with the summary.',
  async plan({ device, input, signal, ...context }) {
    await requireRunning(device, input, signal)
    const kept = (id: string): string => `What was recorded is kept as ${id}.`
    return {
      package: input.package,
      run: (work) => record(context, device, input, (id) => work.done(kept(id)), work.signal),
      job: async () => ({
        kind: 'perf',
        label: `Recording of ${input.package}`,
        async run(output, stopped) {
          const say = (text: string): void => output.write([{ text, entries: 1 }])
          say(recordingText(await record(context, device, input, (id) => say(`Recording ${id}.`), stopped)))
          return 'recorded'
        },
      }),
    }
  },
  text: recordingText,
})
