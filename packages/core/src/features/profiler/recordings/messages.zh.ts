import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  recordings: {
    record: '录制 {{package}}，时长 {{seconds}} 秒',
    start: '开始录制 {{package}}',
    untilStopped: '录制 {{package}}，直到被停止',
    stop: '停止录制 {{id}}',

    stopNeedsId: 'stop 需要 id',
    idNeedsStop: '仅用于 stop 操作',
    notInBackground: 'run_in_background：使用 operation 时请勿提供。start 会立即返回。',
    tooMany: '已有 {{count}} 个录制正在进行。请停止一个。',
    notFound: '没有录制 {{id}}。它可能已被删除。',
    notYours: '你没有启动过录制 {{id}}。请提供 start 返回的 id。',
    stillRecording: '{{id}} 仍在录制。请先停止它。',
    inAnotherProcess: '另一个 DroidDeck 进程正在进行此录制。请在那里停止。',
    keptAs: '已录制的内容保存为 {{id}}。',
    goesOnAs: '它以 {{id}} 继续进行。',

    reachedLimit: '它在被停止之前已达到 {{seconds}} 秒的时长上限。',
    stoppedByPerson: '有人停止了它。',
    cutShort: '它被提前中断。{{reason}}',
    interrupted: '它被提前中断：进行录制的 DroidDeck 被终止或无法写入。最后 10 秒可能缺失。',
    endedEarlier: '它此前已经结束，例如因为进行录制的 DroidDeck 已退出。无法得知期间哪些读取失败。',
  },
} satisfies Translation<typeof messages>
