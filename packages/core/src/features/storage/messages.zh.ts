import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  storage: {
    notCompacted: '记录已删除，但在 purge 成功之前，其内容仍留在 {{path}} 中。',
  },
} satisfies Translation<typeof messages>
