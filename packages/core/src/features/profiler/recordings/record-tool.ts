import { z } from 'zod'
import type { Context } from '../../../kernel/calls/context.ts'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { addIssue } from '../../../kernel/input/schema-message.ts'
import type { Action } from '../../../kernel/ledger/operation.ts'
import { packageParameter, userParameter } from '../../apps/index.ts'
import { type Device, serialParameter } from '../../devices/index.ts'
import { recordingText, startedText } from '../describe.ts'
import { maybeDeviceTool, type ProfilerServices } from '../feature.ts'
import { labelParameter } from '../label.ts'
import { requireRunning } from '../snapshot.ts'
import { messages } from './messages.ts'
import { MAX_RECORDING_MS, type RecordingRequest } from './recordings.ts'
import type { RecordingSummary, StartedRecording } from './summary.ts'

/** A started recording has a limit too, since a client that is killed neither stops it nor says that it has gone. */
const DEFAULT_MS = { timed: 10_000, started: 3_600_000 }
const SUMMARY_MS = 120_000

export const recordingId = z.string().min(1).max(64)

const input = z
  .strictObject({
    serial: serialParameter,
    package: packageParameter.optional(),
    user: userParameter,
    durationMs: z.int().min(1000).max(MAX_RECORDING_MS).optional().describe('Default: 10 s, or 1 h with start.'),
    label: labelParameter,
    operation: z.enum(['start', 'stop']).optional().describe('Start, drive the app, stop by id.'),
    id: recordingId.optional(),
  })
  .superRefine(({ operation, package: name, id }, context) => {
    if (operation === 'stop') {
      if (id === undefined) addIssue(context, messages.stopNeedsId())
    } else if (id !== undefined) addIssue(context, messages.idNeedsStop(), 'id')
    else if (name === undefined)
      context.addIssue({ code: 'invalid_type', expected: 'string', input: undefined, path: ['package'] })
  })
type Input = z.output<typeof input>
type Result = RecordingSummary | StartedRecording

function requestOf({ operation, package: name = '', user, durationMs, label }: Input): RecordingRequest {
  return { package: name, user, label, durationMs: durationMs ?? DEFAULT_MS[operation ? 'started' : 'timed'] }
}

function actionOf(input: Input): Action {
  const { operation, id = '' } = input
  if (operation === 'stop') return { name: 'stop', params: { id }, summary: messages.stop({ id }) }
  const { package: name, durationMs } = requestOf(input)
  const params = { package: name, durationMs }
  return operation === 'start'
    ? { name: 'start', params, summary: messages.start({ package: name }) }
    : { name: 'record', params, summary: messages.record({ package: name, seconds: Math.round(durationMs / 1000) }) }
}

function planTimed({ services }: Context<ProfilerServices>, device: Device, request: RecordingRequest): Plan<Result> {
  const { recordings } = services.profiler
  return {
    package: request.package,
    run: (work) => recordings.record(device, request, (id) => work.done(messages.keptAs({ id })), work.signal),
    job: async () => ({
      kind: 'perf',
      label: `Recording of ${request.package}`,
      async run(output, signal) {
        const write = (text: string): void => output.write([{ text, entries: 1 }])
        write(recordingText(await recordings.record(device, request, (id) => write(`Recording ${id}.`), signal)))
        return 'recorded'
      },
    }),
  }
}

function planStart(
  { services, caller }: Context<ProfilerServices>,
  device: Device,
  request: RecordingRequest,
): Plan<Result> {
  const { recordings } = services.profiler
  return {
    package: request.package,
    async run(work) {
      const started = await recordings.start(caller, device, request, work.signal)
      try {
        await recordings.countFrames(started.id, work.signal)
        return started
      } catch (error) {
        // A caller that has given up may never learn the id, and so could not stop it.
        services.jobs.read(caller, started.id)?.cancel()
        work.done(messages.keptAs({ id: started.id }))
        throw error
      }
    },
    ending: ({ id }) => ({ outcome: 'ok', message: messages.goesOnAs({ id }) }),
  }
}

/** It needs no device, which may be gone by now. */
function planStop({ services, caller }: Context<ProfilerServices>, id: string): Plan<Result> {
  const { recordings } = services.profiler
  const { package: name, serial, deviceKey, simulated } = recordings.get(caller, id)
  return {
    package: name,
    origin: { serial, deviceKey, simulated },
    run: ({ signal }) => recordings.stop(caller, id, signal),
  }
}

export const recordTool = maybeDeviceTool(({ operation }: Input) => operation !== 'stop', {
  name: 'adb_perf_record',
  description:
    "Records a running app's CPU, threads, memory and frames, across restarts, and stores that for the Profiler tab.",
  input,
  effect: 'read',
  action: actionOf,
  deadlineMs: (input) => (input.operation ? 0 : requestOf(input).durationMs) + SUMMARY_MS,
  background: 'Records while you drive the app. The job ends with the summary.',
  async plan({ device, input, signal, ...context }) {
    if (input.operation && context.jobs) throw new DroidDeckError('ARGS_INVALID', messages.notInBackground())
    if (!device) return planStop(context, input.id ?? '')
    if (input.operation) context.services.jobs.checkCanStart(context.caller)
    const request = requestOf(input)
    await requireRunning(device, request, signal)
    return (input.operation ? planStart : planTimed)(context, device, request)
  },
  text: (result) => ('summary' in result ? recordingText(result) : startedText(result)),
})
