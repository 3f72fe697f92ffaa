import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  logs: {
    read: '读取日志',
    readFiltered: '读取日志：{{filters}}',
    clear: '清除设备日志',
    buffers: '缓冲区',
    lossByClearing: '设备迄今的日志，读取它的其他工具都会受影响。',

    maybeOverwritten: '日志可能缺失：读取曾中断，设备可能已将其覆盖。',
    maybeLostInPause: '日志可能缺失：无人查看时采集已暂停。',
    beforeCapture: '日志可能缺失：设备可能在采集开始前已将其覆盖。',
    overwritten: '{{buffers}} 丢失的行数：{{lines}}。设备在读取之前已将其覆盖或清除。',
    lostInPause: '{{buffers}} 丢失的行数：{{lines}}。无人查看时采集已暂停。',
    dropped: '{{writer}} 丢失的行数：{{lines}}。其写入速度超过了 logd 的接收速度。',
    pruned: '{{writer}} 丢失的行数：{{lines}}。设备为腾出空间已将其删除。',
    identical: '{{writer}} 同一行的重复次数：{{lines}}。设备已将其省略。',
    about: '约 {{lines}}',
    reboot: '设备已重启。重启前的最后几行可能缺失。',
    malformed: '跳过了 {{bytes}} 字节无法识别的数据。',
    damaged: '已存储的历史中丢失的行数：{{lines}}。其文件已损坏，或当时磁盘已满。',
    maybeDamaged: '已存储的历史中可能有日志缺失：其文件已损坏，或未完整写入。',
    evicted: '缓冲区已容纳不下较早的 {{lines}} 行。',
    disconnected: '当前未在读取日志，之后的日志缺失。',

    logcatEnded: 'logcat 已结束。',
    logcatStuck: 'logcat 已停止发送。',
    closed: '此日志已关闭。',
    threadLost: '保存日志的线程出错，正在重新启动。请重试。',
    startedAnew: '此日志未存盘，现已重新开始。请不带游标重新读取。',
    exportInterrupted: '另一个 DroidDeck 接管日志期间，日志发生了变化。请重新导出。',
    fileDoesNotGrow: '已打开的文件不会有新的日志行。',
    sinceAfterUntil: 'since 晚于 until。',
    tailAndLinesDiffer: 'tail 和 lines 含义相同，但取值不同。请只提供一个。',
    badTime: '{{field}}：应为 MM-DD hh:mm:ss.fff 或 ISO 时间，而不是“{{value}}”。',
    foreignCursor:
      '此游标来自另一台设备，或来自已结束的 DroidDeck。请改用 since，或在两次调用之间保持 droiddeck 运行。',
    badCursor: 'cursor：应为先前结果中的 nextCursor。',
    tooManySaved: '已保存 {{most}} 个查询，达到上限。请先删除一个。',

    faultInField: '{{field}}：{{fault}}',
    faultAtCharacter: '{{field}} 的第 {{character}} 个字符处：{{fault}}',
    bufferNotCaptured: '未采集 {{buffer}} 缓冲区：配置中的 logBuffers 为 {{captured}}。',
    mineNeedsApp: 'package:mine 需要一个应用。请选择应用，或给出其包名。',
    fileHasNoBuffers: '已打开文件的日志行不区分缓冲区。',
    fileHasNoApp: '已打开的文件没有所选应用。请写出包名。',
    regexTooLarge: '此正则表达式过大。请缩短它或减小重复次数。',
    badRegex: '正则表达式有误：{{reason}}。',
    lookAround: '正则表达式有误：不支持环视和反向引用。如需排除某些行，请对条件取反，例如 -tag~:x。',
    backReference: '出于安全考虑不接受反向引用，因为其匹配时间没有上限。',
  },
} satisfies Translation<typeof messages>
