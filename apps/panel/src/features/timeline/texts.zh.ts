import type { Translation } from '../../ui/translation.ts'
import type * as en from './texts.ts'

export const timeline: Translation<typeof en.timeline> = {
  title: '时间线',
  span: '时长 {{span}}',
  days: '{{days, number}} 天',
  allApps: '所有应用',
  cut: '较早的事件未显示，放大后可见。',
  zoomIn: '缩短时间范围',
  zoomOut: '扩大时间范围',
  follow: '回到当前',
  beforeSamples: '时间线上所选的时间没有采样。',
  notes: '备注',
  removeNote: '删除备注',
}
