import type { Translation } from './catalogue.ts'
import type { messages } from './messages.ts'

export default {
  advice: {
    toolHint: '（{{tool}}）',
  },
} satisfies Translation<typeof messages>
