import type * as en from './texts.ts'
import type { Translation } from './translation.ts'

export const common: Translation<typeof en.common> = {
  cancel: '取消',
  dismiss: '关闭',
  loading: '正在加载…',
  working: '正在处理…',
  retry: '重试',
  refresh: '刷新',
  actions: '操作',
  showMore: '显示更多（还有 {{count, number}} 项）',
  retrying: '正在自动重试。',
  noMatchHint: '请缩短或清空搜索内容。',
}

export const find: Translation<typeof en.find> = {
  next: '下一个匹配项',
  previous: '上一个匹配项',
  close: '关闭查找',
  none: '没有匹配项',
  searching: '正在搜索…',
  position: '第 {{ordinal, number}} 项，共 {{count, number}} 项',
}
