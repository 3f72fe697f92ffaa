import type { Translation } from '../../ui/translation.ts'
import type * as en from './texts.ts'

export const storage: Translation<typeof en.storage> = {
  title: '磁盘用量',
  close: '关闭',
  failed: '无法读取磁盘用量',
  total: '共 {{size}}。数据文件夹为 {{folder}}',
  what: '内容',
  size: '大小',
  limit: '上限',
  noLimit: '无',
  share: '{{name}}：{{size}}，上限 {{limit}}',
  logs: '日志',
  days_other: '保留 {{count}} 天',
  inMemory: 'logHistory 为 false，新日志只保存在内存中',
  outputs: '已保存的输出',
  screenshots: '截图',
  files_other: '{{count, number}} 个文件',
  builds: '保留的构建',
  buildCount_other: '{{count, number}} 个构建',
  crashes: '崩溃',
  crashCount_other: '{{count, number}} 次崩溃',
  ledger: '操作记录',
  operationCount_other: '{{count, number}} 项操作',
  recordings: '性能录制',
  other: '数据库的其余部分',
  hint: '超出上限时会删除最旧的内容。要清除更多，请在终端运行以下命令并选择类别。它会先询问。',
}
