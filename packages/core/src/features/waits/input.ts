import { MAX_QUERY_LENGTH } from '@droiddeck/android'
import { z } from 'zod'
import { clampedInt } from '../../kernel/input/clamped.ts'
import { addIssue } from '../../kernel/input/schema-message.ts'
import { serialParameter } from '../devices/index.ts'
import { messages } from './messages.ts'

export const waitInput = z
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
    if (!isLog && (query || cursor)) addIssue(context, messages.onlyForLog())
    if (isLog && !pattern && !query) addIssue(context, messages.needsPatternOrQuery())
    if ((condition === 'process' || condition === 'ui-text') && !pattern)
      addIssue(context, messages.needsPattern({ condition }))
  })

export type WaitInput = z.output<typeof waitInput>
