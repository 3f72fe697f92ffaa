import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  timelineTool: { read: '读取时间线', sinceInFuture: 'since 晚于设备时钟的当前时间。' },
} satisfies Translation<typeof messages>
