import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  jobs: {
    closed: 'DroidDeck 在调用期间被停止。',
    killed: '它已被终止。',
    stoppedByPerson: '有人停止了它。',
    nothingOutlivesTheCall: '未启动任何任务，因为它会随此命令一起结束。要让它继续运行，请同时运行 droiddeck。',
    tooMany: '已有 {{count}} 个任务在运行。请停止一个。',
    notFound: '没有任务 {{id}}。',
  },
} satisfies Translation<typeof messages>
