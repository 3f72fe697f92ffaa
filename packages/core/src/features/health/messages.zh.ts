import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  health: {
    report: '生成设备健康报告',
    patrol: '巡检设备',
    patrolWithApp: '巡检设备和 {{package}}',

    unreachable: '无法连接设备。{{reason}}',
    adbSilent: 'adb 没有响应。',
    noAnswer: '它在 {{milliseconds}} 毫秒内没有响应。',
    sectionFailed: '无法采集 {{section}} 部分：{{reason}}',
    noPackage: '性能：未指定应用。',
    sectionsLeftOut: '未要求这些部分：{{sections}}。',
    previousUnread: 'compareToLast：{{reason}}',

    missing: '它已不在 adb 的列表中，巡检最后一次发现它是在 {{time}}。',
    replaced: '它的序列号现在属于另一台设备。',
    notExpected: '没有巡检在等待 {{serial}}。',
    expected: '应在场的设备：{{serials}}。',
    noneExpected: '没有应在场的设备。',

    cannotSave: '结论为 {{verdict}}，但报告无法保存到 {{folder}}',
    cannotRead: '{{path}} 无法读取',
    noSuchReport: '没有报告 {{id}}。它可能已被较新的报告取代。',
  },
} satisfies Translation<typeof messages>
