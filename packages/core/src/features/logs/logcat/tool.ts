import { LEVELS, MAX_QUERY_LENGTH, parseLevel } from '@droiddeck/android'
import { z } from 'zod'
import type { Caller } from '../../../kernel/calls/caller.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { clampedInt } from '../../../kernel/input/clamped.ts'
import type { Job } from '../../../kernel/jobs/job.ts'
import type { Action } from '../../../kernel/ledger/operation.ts'
import type { Device } from '../../devices/index.ts'
import { serialParameter } from '../../devices/index.ts'
import { deviceTool } from '../feature.ts'
import { messages } from '../messages.ts'
import type { LogQuery, SearchResult } from '../store/searches.ts'
import { timeArgument } from '../time-argument.ts'
import { followLog } from './job.ts'
import { logcatText } from './text.ts'

const DEFAULT_TAIL = 500
const MAX_TAIL = 20_000

const text = z.string().min(1).max(MAX_QUERY_LENGTH).optional()
const count = clampedInt(0, MAX_TAIL).optional()

const parameters = z.strictObject({
  serial: serialParameter,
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
  since: text.describe("MM-DD hh:mm:ss.fff on the device's clock, or ISO."),
  until: text.describe('Like since.'),
  cursor: text.describe('A nextCursor: gives the oldest entries after it, not the newest.'),
  clear: z.boolean().optional().describe("First clears the device's log, for other tools too."),
})
type Parameters = z.output<typeof parameters>

function queryOf(input: Parameters, device: Device, caller: Caller): LogQuery {
  const { query, tag, level, keyword, filter } = input
  const since = timeArgument('since', input.since, device)
  const until = timeArgument('until', input.until, device)
  if (since !== undefined && until !== undefined && since > until)
    throw new DroidDeckError('ARGS_INVALID', messages.sinceAfterUntil())
  const cutsTypedInput = caller.kind === 'agent'
  return { query, package: input.package, tag, level, keyword, filter, since, until, cutsTypedInput }
}

function filterWords({ serial: _serial, clear: _clear, ...filters }: Parameters): string[] {
  return Object.entries(filters).map(([name, value]) => `${name}=${value}`)
}

function actionOf(input: Parameters): Action {
  const { serial: _serial, clear, ...params } = input
  if (clear) return { name: 'clear', params, summary: messages.clear() }
  const filters = filterWords(input).join(' ')
  return { name: 'read', params, summary: filters ? messages.readFiltered({ filters }) : messages.read() }
}

export const logcatTool = deviceTool({
  name: 'adb_logcat',
  description:
    "Searches the device's log. Filters first, then gives the newest matches. gaps lists where lines may be missing.",
  input: parameters,
  effect: ({ clear }) => (clear ? 'change' : 'read'),
  action: actionOf,
  background:
    'Follow the log with these filters as a job, from now on unless cursor, since, until or tail says otherwise.',
  async plan({ input, device, services, caller }) {
    if (input.tail && input.lines && input.tail !== input.lines) {
      throw new DroidDeckError('ARGS_INVALID', messages.tailAndLinesDiffer())
    }
    const { logs } = services
    const { store } = logs
    const source = logs.sourceOf(device)
    const where = queryOf(input, device, caller)
    // Bad arguments are refused before anything is cleared.
    await store.check(source, where)
    const afterSeq = input.cursor === undefined ? null : await store.seqOf(source, { cursor: input.cursor })
    // A cursor or a time reaches back past a clearing of the device's log.
    const startSeq = afterSeq !== null ? afterSeq + 1 : input.since || input.until ? 1 : null
    const read = async (signal: AbortSignal): Promise<SearchResult> => {
      await store.waitUntil(source, 'caught-up', signal)
      if (input.clear) await logs.clear(device, signal)
      const fromSeq = startSeq ?? (await store.status(source)).clearedSeq
      const limit = input.tail || input.lines || DEFAULT_TAIL
      const take = afterSeq === null ? 'newest' : 'oldest'
      return store.search(source, { where, fromSeq, limit, take, confirmsNone: !input.clear }, signal)
    }
    const firstFollowedSeq = async ({ entries: [oldest], nextCursor }: SearchResult): Promise<number> => {
      const hasTail = afterSeq === null && (input.tail || input.lines)
      if (hasTail && oldest) return store.seqOf(source, { cursor: oldest.cursor })
      return startSeq ?? (await store.seqOf(source, { cursor: nextCursor })) + 1
    }
    const job = async (signal: AbortSignal): Promise<Job> => {
      const fromSeq = await firstFollowedSeq(await read(signal))
      return {
        kind: 'logcat',
        label: [device.serial, ...filterWords(input)].join(' '),
        run: (output, stop) => logs.holding(device, () => followLog(store, { source, where, fromSeq }, output, stop)),
      }
    }
    return {
      job: ({ signal }) => logs.holding(device, () => job(signal)),
      review: () => ({
        details: [{ label: messages.buffers(), values: [services.config.logBuffers.join(', ')] }],
        loss: messages.lossByClearing(),
      }),
      run: ({ signal }) => logs.holding(device, () => read(signal)),
    }
  },
  text: (result, { input, services }) =>
    logcatText(result, {
      isPaging: input.cursor !== undefined,
      cursorsLast: services.staysRunning,
      hasKeyword: input.keyword !== undefined,
    }),
})
