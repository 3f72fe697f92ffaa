import type { Translation } from '../ui/translation.ts'
import type * as en from './texts.ts'

export const frame: Translation<typeof en.frame> = {
  tabs: '工具',
  lateTabs: { frida: 'Frida', health: '健康', profiler: '性能' },
  ownWindow: '在独立窗口中打开',
  lost: 'DroidDeck 已停止或无法连接，页面内容不再更新。正在尝试重新连接。',
  refusedTitle: '此页面需要新的链接',
  refused: '请打开 droiddeck 启动时输出的网址。每次启动都会生成新的令牌。',
  failedTitle: '此标签页出错了',
  reload: '重新加载',
  look: '主题和语言',
  theme: '主题',
  language: '语言',
  themes: { system: '跟随系统', light: '浅色', dark: '深色' },
  browserLanguage: '跟随浏览器',
  dialogFailed: '无法打开。请重新加载页面后重试。',
}

export const dsh: Translation<typeof en.dsh> = {
  signInTitle: '登录后即可使用设备',
  signIn:
    '请在运行 DSH 的终端中打开最新的 DroidDeck 链接，或将其粘贴到此处。若终端中没有该链接，请打开 DSH 自己的链接。每个浏览器只需登录一次。',
  link: '登录链接',
  submit: '登录',
  wrongLink: '此链接无效。每个链接只能使用一次，请从终端复制最新的链接。',
}
