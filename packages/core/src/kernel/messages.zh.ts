import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  kernel: {
    toolsOnly: '智能体只能调用工具。',
  },
} satisfies Translation<typeof messages>
