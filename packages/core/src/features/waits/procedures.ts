import { MAX_QUERY_LENGTH, messageLines, shortTime, showControls } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { clampedInt } from '../../kernel/input/clamped.ts'
import { clip } from '../../kernel/text-form.ts'
import { serialParameter } from '../devices/index.ts'
import { elementLine } from '../screen/index.ts'
import { CONDITIONS, type Finding, planCondition } from './conditions.ts'
import { maybeDeviceTool } from './feature.ts'

const input = z
  .strictObject({
    serial: serialParameter,
    condition: z.enum(['device-online', 'boot-complete', 'process', 'logcat-pattern', 'ui-text']),
    pattern: z
      .string()
      .min(1)
      .max(MAX_QUERY_LENGTH)
      .optional()
      .describe(
        "For process: its name, or the name's last parts. For logcat-pattern: text or a regex, case-sensitive. For ui-text: part of a label, in any case.",
      ),
    query: z.string().min(1).optional().describe('For logcat-pattern: a query as adb_logcat takes it.'),
    cursor: z
      .string()
      .min(1)
      .optional()
      .describe('Look after this row. Default: from your last action on the device, else now.'),
    timeoutMs: clampedInt(0, 600_000).default(30_000),
    intervalMs: clampedInt(250, 60_000).default(1000).describe('How often to ask, where no event tells.'),
  })
  .superRefine(({ condition, pattern, query, cursor }, context) => {
    const isLog = condition === 'logcat-pattern'
    if (!isLog && (query || cursor)) context.addIssue('query and cursor are for logcat-pattern only')
    if (isLog && !pattern && !query) context.addIssue('logcat-pattern needs pattern or query')
    if ((condition === 'process' || condition === 'ui-text') && !pattern) context.addIssue(`${condition} needs pattern`)
  })

export type WaitInput = z.output<typeof input>

function describe({ entry, processes, elements, problem, gaps, nextCursor }: Finding): string[] {
  const line = entry && `${shortTime(entry.time)} ${entry.pid} ${entry.level} ${entry.tag}: ${entry.message}`
  return [
    line && clip(messageLines(line).join('\n  '), 5000),
    processes?.length && clip(showControls(processes.map(({ name, pid }) => `${name} (pid ${pid})`).join(', ')), 2000),
    elements?.length && clip(elements.map(elementLine).join('\n'), 5000),
    problem,
    gaps?.length &&
      `Lines may be missing in ${gaps.length} ${gaps.length === 1 ? 'place' : 'places'}: ${gaps.at(-1)?.message}`,
    nextCursor && `To look further, call with cursor ${nextCursor}`,
  ].filter((part) => typeof part === 'string')
}

export const waitsRouter = router({
  // The first two wait for a device that may not be there yet.
  until: maybeDeviceTool(({ condition }) => condition !== 'device-online' && condition !== 'boot-complete', {
    name: 'adb_wait_for',
    description:
      'Waits until the device is online, has booted, runs a process, logs a line, or shows a text. A timeout is matched: false.',
    input,
    // Not a fixed effect, which hosts are told is harmless: ui-text interrupts accessibility services.
    effect: () => 'read',
    // A text that is awaited on the screen may be one that was typed.
    summary: ({ condition, pattern, query }) =>
      ['Wait for', condition, condition !== 'ui-text' && pattern, query].filter(Boolean).join(' '),
    // A first read of a long backlog may outlast a short wait.
    deadlineMs: ({ timeoutMs }) => timeoutMs + 30_000,
    plan: async (call) => ({
      ...(await planCondition(call)),
      async run({ signal }) {
        const [startedAt, timeUp] = [performance.now(), new AbortController()]
        const timer = setTimeout(() => timeUp.abort(), call.input.timeoutMs)
        try {
          const finding = await CONDITIONS[call.input.condition]({ ...call, signal, timeUp: timeUp.signal })
          const { condition, timeoutMs } = call.input
          const reason = finding.matched
            ? null
            : (finding.problem ?? `The condition was not met within ${timeoutMs} ms.`)
          return { condition, ...finding, reason, waitedMs: Math.round(performance.now() - startedAt) }
        } finally {
          clearTimeout(timer)
        }
      },
    }),
    text: (result) =>
      [`${result.matched ? 'Matched after' : 'Not matched in'} ${result.waitedMs} ms.`, ...describe(result)].join('\n'),
  }),
})
