// The rows of an approval request.
import type { Phrases } from '../../phrasebook.ts'

export const labels: Phrases = {
  Also: '其他选项',
  App: '应用',
  Arguments: '参数',
  Baseline: '基线',
  Buffers: '缓冲区',
  'Changes this computer': '对本机的更改',
  Command: '命令',
  Devices: '设备',
  For: '适用于',
  'Frida device': 'Frida 设备',
  From: '当前版本',
  'From the device': '来自设备',
  'From this computer': '来自本机',
  In: '打开方式',
  'It holds': '包含',
  'Its input': '标准输入',
  Mapping: '映射文件',
  'May connect to': '可能连接到',
  Means: '含义',
  'On the device': '设备上的路径',
  Overwrites: '将覆盖',
  Permission: '权限',
  Process: '进程',
  Replaces: '将替换',
  Size: '大小',
  Source: '源代码',
  Starts: '将启动',
  Template: '模板',
  Text: '文本',
  To: '目标版本',
  'To the device': '发送到设备',
  'To this computer': '保存到本机',
}

export const values: Record<string, Phrases> = {
  Also: {
    'is a downgrade that the call does not allow, so Android will refuse it':
      '这是降级安装，而此调用未允许降级，因此 Android 会拒绝',
    'allows a downgrade': '允许降级',
    'grants every runtime permission': '授予所有运行时权限',
  },
  'Changes this computer': { '{~}.': '{1}。' },
  Devices: { 'none is connected now': '当前没有已连接的设备' },
  For: {
    'the current user': '当前用户',
    'the current user, display {#}': '当前用户，显示屏 {1}',
    'user {#}': '用户 {1}',
    'user {#}, display {#}': '用户 {1}，显示屏 {2}',
    '{*}, build {}': '{1}，构建 {2}',
    '{*}, and only crashes with this very trace, since the build is not known':
      '{1}；因构建未知，仅限堆栈完全相同的崩溃',
  },
  From: { 'not installed': '未安装', '{~}, build {}': '{1}，构建 {2}' },
  In: { 'whichever app takes it': '任何能处理它的应用' },
  'It holds': { 'more than could be counted': '多到无法统计', 'and {#} more': '及另外 {1} 项' },
  'May connect to': { "the device's own link": '设备自身的连接' },
  Means: { 'A rollback from a later build goes back to this one.': '从之后的构建回滚时，会回到这个构建。' },
  Replaces: {
    'nothing: the app is new here': '无：此设备上还没有该应用',
    'not known: the device does not say': '未知：设备未说明',
    'version code {}': '版本号 {1}',
  },
  Size: { '{#} bytes': '{1} 字节', '{#} file, {*}': '{1} 个文件，{2}', '{#} files, {*}': '{1} 个文件，{2}' },
  To: { '{~}, build {}: {~}': '{1}，构建 {2}：{3}' },
}
