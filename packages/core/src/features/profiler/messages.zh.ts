import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  profiler: {
    measure: '测量 {{package}}',
    notRunning: '{{package}} 未在 {{serial}} 上运行。请先启动它，或核对包名。',
    notRunningForUser: '{{package}} 未在 {{serial}} 上以用户 {{user}} 运行。请先启动它，或核对包名。',
    endedMeanwhile: '{{package}} 在测量期间已结束。',
    metricUnread: '无法读取 {{metric}}：{{reason}}',
    emptyRange: '不能为空',

    procUnread: '无法读取 CPU 和 RSS。{{reason}}',
    framesUnread: '无法读取帧数据。{{reason}}',
    layersUnread: '无法读取图层。{{reason}}',
    pssUnread: '无法读取 PSS。{{reason}}',
    batteryUnread: '无法读取电池信息。{{reason}}',
    versionUnread: '无法读取版本。{{reason}}',
    noAnswer: '设备没有响应。',
    procUnreadable: '无法读取 /proc：{{reason}}',
    noUptime: '它未给出运行时间',
    tooManyApps: '{{serial}} 上已有 {{count}} 个应用正在分析。请停止一个。',
    stopped: 'DroidDeck 已停止。',

    memoryGrew: '内存持续增长：{{span}} 内 RSS 每分钟增加 {{size}}。',
    memoryDidNotGrow: '{{span}} 内内存没有持续增长。',
  },
} satisfies Translation<typeof messages>
