import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  server: {
    requestTooLarge: '请求最多 {{megabytes}} MB。',
    badToken: '令牌缺失或有误。请打开 droiddeck 输出的网址。',
    foreignOrigin: '请求的 Host 或 Origin 不属于此服务。',
    serverLost: '运行中的 DroidDeck 在调用期间结束，该调用可能已执行。',
  },
} satisfies Translation<typeof messages>
