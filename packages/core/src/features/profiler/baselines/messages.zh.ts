import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  baselines: {
    save: '保存 {{package}} 的基线',
    compareWithId: '将 {{package}} 与 {{id}} 比较',
    compareWithLatest: '将 {{package}} 与其基线比较',
    compareAppWithId: '将应用与 {{id}} 比较',
    list: '列出基线',
    delete: '删除基线 {{id}}',
    baseline: '基线',
    deleteLoss: '其数据无法恢复。',

    saveNeedsPackage: 'save 需要 package',
    compareNeedsTarget: 'compare 需要 package 或 id',
    deleteNeedsId: 'delete 需要 id',
    notSaved: '未保存任何内容：{{problem}}。请重试，或将其从 metrics 中去掉。',
    notSavedAfterSentence: '未保存任何内容：{{problem}}请重试，或将其从 metrics 中去掉。',
    noneOnDevice: '{{package}} 在 {{serial}} 上没有基线。请先保存一个，或提供另一台设备的基线 id。',
    notFound: '没有基线 {{id}}。list 命令可列出所有基线。',

    differs: '{{what}}不同：当时为 {{before}}，现在为 {{now}}。',
    package: '包名',
    version: '应用版本',
    device: '设备',
    processes: '进程列表',
    hardware: '硬件',
    model: '设备型号',
    build: '系统版本',
    user: 'Android 用户',
    refreshRate: '刷新率',
    uptime: '应用启动后的时长',
    seconds: '{{seconds}} 秒',
    minutes: '{{minutes}} 分钟',
    versionUnknown: '该基线未记录所测应用的版本。',
    deviceUnknown: '该基线未记录所用的设备。',
    byDshAdb: 'dsh-adb 的基线只含主进程，且在强制垃圾回收之后测得，因此不评判 Java 堆。',

    noMainProcess: '全部：{{package}} 的主进程未在运行。',
    notMeasurable: '{{metric}}：无法测量。',
    notInBaseline: '{{metric}}：基线中没有。',
    tooFewFrames: '{{metric}}：绘制的帧太少。',
    memory: '内存',
    frames: '帧',
  },
} satisfies Translation<typeof messages>
