import { allOf, allTerms, LEVELS, MAX_QUERY_LENGTH, parseLevel, parseQuery, type Query } from '@droiddeck/android'
import { z } from 'zod'
import type { Caller } from '../../kernel/calls/caller.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { clampedInt } from '../../kernel/input/clamped.ts'
import type { Job } from '../../kernel/jobs.ts'
import type { Config } from '../../settings/settings.ts'
import { serialParameter } from '../devices/index.ts'
import type { DeviceLog } from './device-log.ts'
import { deviceTool } from './feature.ts'
import { fromGrepPattern } from './grep-pattern.ts'
import { followLog } from './log-follower.ts'
import { type SearchResult, searchConfirmed, searchLog } from './log-search.ts'
import { logcatText } from './logcat-text.ts'
import { naming } from './naming.ts'
import { messageContains } from './search/contains.ts'
import { LogFilter, threadtimeMatches } from './search/filter.ts'
import { byTag } from './search/text-terms.ts'
import { timeArgument } from './time-argument.ts'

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

function timeSpan(input: Parameters, log: DeviceLog): { since: number; until: number } | undefined {
  const since = timeArgument('since', input.since, log) ?? Number.NEGATIVE_INFINITY
  const until = timeArgument('until', input.until, log) ?? Number.POSITIVE_INFINITY
  if (since > until) throw new DroidDeckError('ARGS_INVALID', 'since is later than until.')
  return input.since || input.until ? { since, until } : undefined
}

function filterFor(input: Parameters, log: DeviceLog, config: Config, caller: Caller): LogFilter {
  const { tag, level, keyword, filter } = input
  const query = naming('query', () => parseQuery(input.query ?? ''))
  const parts: Query[] = [query]
  if (level) parts.push({ type: 'level', level, andAbove: true })
  const options = {
    matchCase: false,
    app: input.package ?? null,
    onlyPackage: allTerms(query).some((term) => term.type === 'mine') ? undefined : input.package,
    capturedBuffers: config.logBuffers,
    span: timeSpan(input, log),
    cutsTypedInput: caller.kind === 'agent',
    also: [
      ...(tag ? [byTag((candidate) => candidate === tag)] : []),
      ...(keyword ? [messageContains(keyword, true, true)] : []),
      ...(filter ? [naming('filter', () => threadtimeMatches(fromGrepPattern(filter)))] : []),
    ],
  }
  return naming('query', () => new LogFilter(allOf(parts), options))
}

function filterWords({ serial: _serial, clear: _clear, ...filters }: Parameters): string[] {
  return Object.entries(filters).map(([name, value]) => `${name}=${value}`)
}

export const logcatTool = deviceTool({
  name: 'adb_logcat',
  description:
    "Searches the device's log. Filters first, then gives the newest matches. gaps lists where lines may be missing.",
  input: parameters,
  effect: ({ clear }) => (clear ? 'change' : 'read'),
  summary(input) {
    const given = filterWords(input)
    return input.clear ? "Clear the device's log" : `Read the log${given.length > 0 ? `: ${given.join(' ')}` : ''}`
  },
  background:
    'Follow the log with these filters as a job, from now on unless cursor, since, until or tail says otherwise.',
  plan({ input, device, services, caller }) {
    if (input.tail && input.lines && input.tail !== input.lines) {
      throw new DroidDeckError('ARGS_INVALID', 'tail and lines mean the same, and differ. Give one.')
    }
    const log = services.logs.of(device)
    // Bad arguments are refused before anything is cleared.
    const filter = filterFor(input, log, services.config, caller)
    const afterSeq = input.cursor === undefined ? null : log.ring.seqOf(input.cursor)
    const read = async (signal: AbortSignal): Promise<SearchResult> => {
      await log.caughtUp(signal)
      if (input.clear) await log.clearDevice(signal)
      const fromSeq = afterSeq !== null ? afterSeq + 1 : input.since || input.until ? 1 : log.clearedSeq
      const limit = input.tail || input.lines || DEFAULT_TAIL
      const search = input.clear ? searchLog : searchConfirmed
      return search(log, { filter, fromSeq, limit, take: afterSeq === null ? 'newest' : 'oldest' }, signal)
    }
    const job = async (signal: AbortSignal): Promise<Job> => {
      const past = await read(signal)
      const [oldest] = past.entries
      const hasStart = afterSeq !== null || input.since || input.until
      const hasTail = afterSeq === null && (input.tail || input.lines)
      const fromSeq =
        hasTail && oldest
          ? log.ring.seqOf(oldest.cursor)
          : hasStart
            ? (afterSeq ?? 0) + 1
            : log.ring.seqOf(past.nextCursor) + 1
      const following = {
        filter,
        fromSeq,
        until: input.until ? (timeSpan(input, log)?.until ?? null) : null,
        needsNames: input.package !== undefined || /package|process/.test(input.query ?? ''),
      }
      return {
        kind: 'logcat',
        label: [device.serial, ...filterWords(input)].join(' '),
        run: (output, stop) => log.holding(() => followLog(log, following, output, stop)),
      }
    }
    return {
      job: ({ signal }) => log.holding(() => job(signal)),
      review: () => ({
        details: [{ label: 'Buffers', values: [services.config.logBuffers.join(', ')] }],
        loss: "The device's log so far, for every other tool that reads it.",
      }),
      run: ({ signal }) => log.holding(() => read(signal)),
    }
  },
  text: (result, { input, services }) =>
    logcatText(result, {
      isPaging: input.cursor !== undefined,
      cursorsLast: services.staysRunning,
      hasKeyword: input.keyword !== undefined,
    }),
})
