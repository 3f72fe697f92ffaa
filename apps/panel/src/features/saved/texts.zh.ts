import type { Translation } from '../../ui/translation.ts'
import type * as en from './texts.ts'

export const saved: Translation<typeof en.saved> = {
  open: '打开已保存的文件',
  drop: '拖放日志、崩溃报告或 bugreport 以打开',
  close: '关闭文件',
  oneFile: '一次只能打开一个文件，或 droiddeck record 写入的一个文件夹。',
  oneDevice: '这是多台设备的录制。请拖放其中一个文件夹：{{names}}。',
  tooLarge: '{{name}} 超过了 2 GB 的读取上限。',
  reading: '正在读取 {{name}}',
  gone: '此文件已关闭',
  toDevice: '返回设备',
  showing: '正在显示文件 {{name}}（{{kind}}）。',
  leftOut: '前 {{count, number}} 条日志无法放入 Logcat。崩溃是在整个文件中查找的。',
  unparsed_other: '有 {{count, number}} 行不是日志条目，未显示。',
  noTimes: '该格式不含时间，缺少的 pid 显示为 0。',
  crashes_other: '{{count, number}} 次崩溃',
}
