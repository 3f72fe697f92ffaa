import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  healthSections: {
    booting: 'Android 尚未完成开机。',
    storageFull: '存储空间已用 {{percent}}%，剩余 {{available}}。',

    noThermalService: '温控状态：设备没有温控服务。',
    thermalUnread: '无法采集温控状态：{{reason}}',
    batteryFrozen: '电池数值已被冻结，温度未知。请运行 dumpsys battery reset。',
    batteryHot: '电池温度为 {{celsius}} °C。',
    batteryLow: '电量为 {{percent}}%。',
    batteryLowNotCharging: '电量为 {{percent}}%，且未在充电。',
    batteryHealth: '电池健康状况为 {{health}}。',
    throttled: '设备因过热而降频：温控状态为 {{status}}。',

    anrDialog: 'ANR 对话框挡住了屏幕：{{title}}',
    crashDialog: '崩溃对话框挡住了屏幕：{{title}}',
    debuggerDialog: '等待调试器的对话框挡住了屏幕：{{title}}',
    permissionDialog: '权限提示挡住了屏幕：{{title}}',

    restartedWithoutReboot: 'Android 在未重启设备的情况下重新启动：system_server 已不是原来的进程。',
    systemServerRestarted: 'system_server 已重启',
    rebooted: '设备于 {{time}} 重启。原因：{{reason}}。',
    rebootedWithoutReason: '设备于 {{time}} 重启。原因：未给出。',

    crashesMayBeMissing: '可能遗漏了崩溃。{{problem}}',
    killedInUse: '{{process}} 在使用中因内存不足被终止，最近一次在 {{time}}。',
    lostInDropbox: 'dropbox 丢失了 {{count}} 次崩溃的内容，第一次是 {{tag}}。',

    unwatched: '{{from}} 至 {{to}} 无人监视，设备的日志和 dropbox 也都追溯不到那时。',
    unwatchedInAll: '共有 {{count}} 段时间情况不明。',

    growth: '{{package}}：{{trend}}',
    noMainProcess: '{{package}} 的主进程未在运行，只有 {{process}}。',
    noBaseline: '比较：{{package}} 在此设备上没有基线。',
    nothingCompared: '没有可与基线“{{baseline}}”比较的内容。请保存新的基线。',
  },
} satisfies Translation<typeof messages>
