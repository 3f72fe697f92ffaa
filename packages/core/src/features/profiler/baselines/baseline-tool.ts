import { z } from 'zod'
import type { Context } from '../../../kernel/calls/context.ts'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { counted, listText } from '../../../kernel/text-form.ts'
import { packageParameter, userParameter } from '../../apps/index.ts'
import type { Device } from '../../devices/index.ts'
import { serialParameter } from '../../devices/index.ts'
import type { MemoryTrend } from '../analysis/trend.ts'
import { baselineLine, comparisonText, snapshotText } from '../describe.ts'
import type { ProfilerServices } from '../feature.ts'
import { maybeDeviceTool } from '../feature.ts'
import { labelParameter } from '../recordings/record-tool.ts'
import { metricsParameter, type Snapshot, takeSnapshot } from '../snapshot.ts'
import type { Comparison } from './compare.ts'
import { compareRunning } from './compare-running.ts'
import { type Baseline, isOfDemo } from './file.ts'

export const thresholdParameter = z
  .number()
  .min(0)
  .max(10_000)
  .default(20)
  .describe('So much worse than the baseline is a regression.')

const input = z
  .strictObject({
    command: z.enum(['save', 'compare', 'list', 'delete']),
    serial: serialParameter,
    package: packageParameter.optional(),
    user: userParameter,
    metrics: metricsParameter,
    label: labelParameter,
    tags: z.array(z.string().min(1).max(100)).max(50).optional(),
    id: z.string().min(1).max(200).optional().describe("compare's default is the latest of this device and package."),
    thresholdPercent: thresholdParameter,
  })
  .refine(({ command, package: name }) => command !== 'save' || name, 'save needs package')
  .refine(({ command, package: name, id }) => command !== 'compare' || name || id, 'compare needs package or id')
  .refine(({ command, id }) => command !== 'delete' || id, 'delete needs id')
type Input = z.output<typeof input>

export interface Compared extends Comparison {
  baseline: Baseline
  current: Snapshot
  /** From the samples of the last minutes, if the app is watched or being profiled. */
  memoryTrend: MemoryTrend | null
  thresholdPercent: number
}

type Result =
  | { command: 'save'; saved: Baseline; snapshot: Snapshot }
  | ({ command: 'compare' } & Compared)
  | { command: 'list'; count: number; baselines: Baseline[] }
  | { command: 'delete'; deleted: true; id: string }

function planSave(
  { services }: Context<ProfilerServices>,
  device: Device,
  { package: name = '', ...input }: Input,
): Plan<Result> {
  return {
    package: name,
    async run({ signal }) {
      const snapshot = await takeSnapshot(device, { package: name, user: input.user }, input.metrics, signal)
      // Every later comparison would pass over what it lacks.
      if (snapshot.problems[0])
        throw new DroidDeckError(
          'APP_FAILED',
          `Nothing was saved: ${snapshot.problems[0].replace(/\.$/, '')}. Try again, or leave it out of metrics.`,
        )
      return {
        command: 'save',
        saved: await services.profiler.baselines.save(snapshot, input.label, input.tags),
        snapshot,
      }
    },
  }
}

async function planCompare(
  { services: { profiler } }: Context<ProfilerServices>,
  device: Device,
  input: Input,
): Promise<Plan<Result>> {
  const { baselines } = profiler
  const baseline = await (input.id ? baselines.get(input.id) : baselines.latestFor(device, input.package ?? ''))
  if (!baseline) {
    const advice = "Save one first, or give the id of another device's."
    throw new DroidDeckError('BASELINE_NOT_FOUND', `${input.package} has no baseline on ${device.serial}. ${advice}`)
  }
  const target = { package: input.package ?? packageParameter.parse(baseline.package), user: input.user }
  return {
    package: target.package,
    async run({ signal }) {
      const snapshot = await takeSnapshot(device, target, input.metrics, signal)
      const memoryTrend = profiler.trendOf(device, snapshot)
      const comparison = await compareRunning(device, baseline, snapshot, input.thresholdPercent, signal)
      return { command: 'compare', baseline, ...comparison, memoryTrend, thresholdPercent: input.thresholdPercent }
    },
  }
}

/** Any real device can be compared with another's baseline. The demo device's figures are made up, so they stay apart. */
async function listBaselines(
  { services, caller }: Context<ProfilerServices>,
  input: Input,
  signal: AbortSignal,
): Promise<Result> {
  // A device that is not there is a real one.
  const isDemo = input.serial
    ? await services.devices.resolve(input.serial, caller.defaultSerial, signal).then(
        ({ simulated }) => simulated,
        () => false,
      )
    : services.config.demo
  const all = await services.profiler.baselines.list(input.package)
  const baselines = all.filter((baseline) => isOfDemo(baseline) === isDemo)
  return { command: 'list', count: baselines.length, baselines }
}

export const baselineTool = maybeDeviceTool(({ command }: Input) => command === 'save' || command === 'compare', {
  name: 'adb_perf_baseline',
  description: "Saves an app's snapshot as a baseline, compares the app with one, or lists or deletes baselines.",
  input,
  effect: ({ command }) => (command === 'delete' ? 'change' : 'read'),
  summary: ({ command, package: name, id }) =>
    ({
      save: `Save a baseline of ${name}`,
      compare: `Compare ${name ?? 'the app'} with ${id ?? 'its baseline'}`,
      list: 'List the baselines',
      delete: `Delete the baseline ${id}`,
    })[command],
  async plan({ device, input, ...context }): Promise<Plan<Result>> {
    const { baselines } = context.services.profiler
    if (device) return input.command === 'save' ? planSave(context, device, input) : planCompare(context, device, input)
    if (input.command === 'list') return { run: ({ signal }) => listBaselines(context, input, signal) }
    const baseline = await baselines.get(input.id ?? '')
    return {
      package: baseline.package,
      review: () => ({
        details: [{ label: 'Baseline', values: [baselineLine(baseline)] }],
        loss: 'Its figures cannot be brought back.',
      }),
      run: () => baselines.delete(baseline.id).then(() => ({ command: 'delete', deleted: true, id: baseline.id })),
    }
  },
  text(result, context) {
    if (result.command === 'save')
      return `Saved the baseline ${baselineLine(result.saved)}.\n${snapshotText(result.snapshot)}`
    if (result.command === 'compare') return comparisonText(result)
    if (result.command === 'delete') return `Deleted the baseline ${result.id}.`
    const rows = result.baselines.map(baselineLine).reverse()
    return listText(`${counted(result.count, 'baseline')}, the newest first.`, rows, context)
  },
})
