import { LEVELS, MAX_QUERY_LENGTH, parseLevel } from '@droiddeck/android'
import { z } from 'zod'
import { toolProcedure } from '../../kernel/calls/procedures.ts'
import type { Call, Plan } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { clampedInt } from '../../kernel/input/clamped.ts'
import type { Job } from '../../kernel/jobs/job.ts'
import type { Action } from '../../kernel/ledger/operation.ts'
import { hostPathParameter, hostSource } from '../../kernel/policy/host-files.ts'
import type { Device } from '../devices/index.ts'
import { type LogStore, logMessages } from '../logs/index.ts'
import { FILE_DEADLINE_MS } from '../saved/index.ts'
import { checkCursorFits, parseCursor, seqOf } from './cursors.ts'
import { type LogcatServices, logcatFeature } from './feature.ts'
import { followLog } from './job.ts'
import { mergeSearches } from './merge.ts'
import { messages } from './messages.ts'
import { ALL_PATTERNS, mergePatterns } from './patterns.ts'
import { readEach } from './read-each.ts'
import type { LogcatResult } from './result.ts'
import { type LogRequest, type Scope, scopeOf } from './scope.ts'
import { searchEach } from './search-each.ts'
import { logTargeting, namesSeveral, originOf, type Selection, selectedDevice, selectLogs } from './selection.ts'
import { logcatText } from './text.ts'

const DEFAULT_TAIL = 500
const DEFAULT_PATTERNS = 60
const MAX_TAIL = 20_000

const text = z.string().min(1).max(MAX_QUERY_LENGTH).optional()
const count = clampedInt(0, MAX_TAIL).optional()
const serial = z.string().min(1)

const parameters = z.strictObject({
  serial: z
    .union([serial, z.array(serial).min(1)])
    .optional()
    .describe('One, a list, or "*" for all, merged. A device that is gone counts.'),
  file: hostPathParameter.optional().describe('A saved log or bugreport, in place of a device.'),
  query: z
    .string()
    .optional()
    .describe(
      "Android Studio's Logcat query, such as: tag:Net level:warn -message:ping age:5m. Also is:crash, pid:, tag~:REGEX, | & ().",
    ),
  tag: text.describe('Exact tag.'),
  level: z
    .preprocess((value) => (typeof value === 'string' && parseLevel(value)) || value, z.enum(LEVELS))
    .optional()
    .describe('This level and above.'),
  keyword: text.describe('Text in the tag or message, case-sensitive.'),
  filter: text.describe('As grep -E, case-sensitive, on the threadtime line or the message.'),
  package: text.describe('Exact package, across its restarts. It is also what package:mine means.'),
  tail: count.describe(`How many entries, after filtering. Default ${DEFAULT_TAIL}.`),
  lines: count.describe('Same as tail.'),
  since: text.describe("hh:mm (the latest), MM-DD hh:mm:ss.fff on the device's clock, ISO, or 2h. Reaches back days."),
  until: text.describe('Like since.'),
  cursor: z
    .string()
    .min(1)
    .max(100_000)
    .optional()
    .describe('A nextCursor: gives the oldest entries after it, not the newest.'),
  summary: z.boolean().optional().describe('Message patterns with counts, new ones first.'),
  clear: z.boolean().optional().describe("First clears the device's log, for other tools too."),
})
type Parameters = z.output<typeof parameters>
type LogcatCall = Call<Parameters, LogcatServices>

function filterWords({ serial: _serial, clear: _clear, ...filters }: Parameters): string[] {
  return Object.entries(filters).map(([name, value]) => `${name}=${value}`)
}

function actionOf(input: Parameters): Action {
  const { serial, clear, ...filters } = input
  const params = namesSeveral(serial) ? { serial: [serial].flat().join(','), ...filters } : filters
  if (clear) return { name: 'clear', params, summary: logMessages.clear() }
  if (input.file) return { name: 'read', params, summary: messages.readFile({ path: input.file }) }
  const words = Object.entries(params).map(([name, value]) => `${name}=${value}`)
  const summary = words[0] ? logMessages.readFiltered({ filters: words.join(' ') }) : logMessages.read()
  return { name: 'read', params, summary }
}

function checkCombination({ input, jobs }: LogcatCall, device: Device | null): void {
  const exclude = (field: string, other: string): never => {
    throw new DroidDeckError('ARGS_INVALID', messages.excludes({ field, other }))
  }
  if (input.tail && input.lines && input.tail !== input.lines)
    throw new DroidDeckError('ARGS_INVALID', logMessages.tailAndLinesDiffer())
  if (input.file && input.serial) exclude('file', 'serial')
  if (input.summary && jobs) exclude('summary', 'run_in_background')
  const field = input.clear ? 'clear' : jobs && 'run_in_background'
  if (field && input.file) exclude('file', field)
  if (field && !device) throw new DroidDeckError('ARGS_INVALID', messages.needsOneDevice({ field }))
}

function requestOf({ input, caller }: LogcatCall): LogRequest {
  const { query, tag, level, keyword, filter, since, until, cursor } = input
  const cutsTypedInput = caller.kind === 'agent'
  const filters = { query, package: input.package, tag, level, keyword, filter, cutsTypedInput }
  return { filters, since, until, after: cursor === undefined ? null : parseCursor(cursor) }
}

async function read(call: LogcatCall, selection: Selection, signal: AbortSignal): Promise<LogcatResult> {
  const { tail, lines, summary, clear } = call.input
  const request = requestOf(call)
  const limit = tail || lines || (summary ? DEFAULT_PATTERNS : DEFAULT_TAIL)
  const confirmsNone = !clear
  if (summary) {
    const ask = (store: LogStore, { source, where }: Scope, fromSeq: number) =>
      store.patterns(source, { where, fromSeq, limit: ALL_PATTERNS }, signal)
    return mergePatterns(await readEach(call, selection, { request, confirmsNone, ask }, signal), request.after, limit)
  }
  const pages = await searchEach(call, selection, { request, confirmsNone, limit }, signal)
  return mergeSearches(pages, request.after, limit)
}

async function planForFile(call: LogcatCall, given: string): Promise<Plan<LogcatResult>> {
  const source = await hostSource(call, given)
  const request = requestOf(call)
  return {
    hostChange: source.change,
    async run({ signal }) {
      const { file, release } = await call.services.logcat.files.open(source, request, signal)
      return read(call, { logs: [{ serial: null, file }], failures: [] }, signal).finally(release)
    },
  }
}

async function planForDevice(call: LogcatCall, device: Device): Promise<Plan<LogcatResult>> {
  const { input, services } = call
  const { logs } = services
  const { store } = logs
  const log = selectedDevice(device)
  const request = requestOf(call)
  const checkedScope = async () => {
    const scope = await scopeOf(store, log, logs.sourceOf(device), request)
    if (request.after) checkCursorFits(request.after, [scope.logId])
    return scope
  }
  // Bad arguments are refused before anyone is asked, and before anything is cleared.
  if (input.clear) await checkedScope()
  const run = (signal: AbortSignal): Promise<LogcatResult> =>
    logs.holding(device, async (source) => {
      if (input.clear) {
        await store.waitUntil(source, 'caught-up', signal)
        await logs.clear(device, signal)
      }
      return read(call, { logs: [log], failures: [] }, signal)
    })
  const job = async (signal: AbortSignal): Promise<Job> => {
    const { entries, nextCursor } = await run(signal)
    const { source, where, fromSeq: givenSeq } = await checkedScope()
    const [oldest] = !request.after && (input.tail || input.lines) ? entries : []
    const fromSeq = oldest ? seqOf(oldest.cursor) : (givenSeq ?? seqOf(nextCursor) + 1)
    return {
      kind: 'logcat',
      label: [device.serial, ...filterWords(input)].join(' '),
      run: (output, stop) => logs.holding(device, () => followLog(store, { source, where, fromSeq }, output, stop)),
    }
  }
  return {
    job: ({ signal }) => job(signal),
    review: () => ({
      details: [{ label: logMessages.buffers(), values: [services.config.logBuffers.join(', ')] }],
      loss: logMessages.lossByClearing(),
    }),
    run: ({ signal }) => run(signal),
  }
}

export const logcatTool = toolProcedure<typeof logcatFeature, typeof parameters, LogcatResult, Device | null>(
  logcatFeature,
  {
    name: 'adb_logcat',
    description:
      'Searches logs, live or stored. Filters first, then gives the newest matches. gaps lists where lines may be missing.',
    input: parameters,
    // With several devices or a file, clear is refused, which nobody need be asked about.
    effect: ({ clear, serial, file }) => (clear && !file && !namesSeveral(serial) ? 'change' : 'read'),
    action: actionOf,
    // Among several devices each wait has a limit of its own, and a week of a bench may take long to search.
    deadlineMs: ({ file, serial }) => (file || namesSeveral(serial) ? FILE_DEADLINE_MS : undefined),
    background:
      'Follow the log with these filters as a job, from now on unless cursor, since, until or tail says otherwise.',
    async plan(call) {
      const { input, device } = call
      checkCombination(call, device)
      if (input.file) return planForFile(call, input.file)
      if (device) return planForDevice(call, device)
      const selection = await selectLogs(call, input.serial, call.signal)
      const [only] = namesSeveral(input.serial) ? [] : selection.logs
      return { origin: only && originOf(only), run: ({ signal }) => read(call, selection, signal) }
    },
    text: (result, { input, services: { staysRunning, config } }) =>
      logcatText(result, {
        isPaging: input.cursor !== undefined,
        isFile: input.file !== undefined,
        namesDevices: namesSeveral(input.serial),
        cursorsLast: staysRunning || config.logHistory !== false || input.file !== undefined,
        hasKeyword: input.keyword !== undefined,
      }),
  },
  logTargeting,
)
