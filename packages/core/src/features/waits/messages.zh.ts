import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  waits: {
    waitFor: '等待 {{condition}}',
    notMet: '条件在 {{timeoutMs}} 毫秒内未满足。',
    noAnswer: '设备没有响应。',
    needsDevice: '此条件需要设备。',
    onlyForLog: 'query 和 cursor 仅用于 logcat-pattern',
    needsPatternOrQuery: 'logcat-pattern 需要 pattern 或 query',
    needsPattern: '{{condition}} 需要 pattern',
  },
} satisfies Translation<typeof messages>
