import type { Translation } from '../../ui/translation.ts'
import type * as en from './texts.ts'

export const shell: Translation<typeof en.shell> = {
  tab: '终端',
  terminals: '终端',
  terminal: '终端 {{number}}',
  input: '终端输入',
  open: '新建终端',
  close: '关闭终端 {{number}}',
  find: '查找',
  findLabel: '在终端中查找',
  opening: '正在打开终端…',
  noneTitle: '没有打开的终端',
  none: '刷新或关闭此页面后，终端会继续运行。',
  offline: '设备上线后即可打开终端。',
  exited: 'shell 已退出，退出码为 {{exitCode}}。',
  lost: '与设备的连接中断，此 shell 已结束。',
  pasteTooLarge: '内容超过一百万个字符，无法粘贴。未发送任何内容。',
  failed: '无法列出终端',
}
