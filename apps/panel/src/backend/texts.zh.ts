import type { Translation } from '../ui/translation.ts'
import type * as en from './texts.ts'

export const staging: Translation<typeof en.staging> = {
  uploading_other: '正在上传 {{count}} 项',
  downloading: '正在下载 {{name}}',
  uploadFailed: '无法上传 {{name}}。请确认它未被修改或移动，且 DroidDeck 仍在运行。',
}

export const connection: Translation<typeof en.connection> = {
  noAnswer: 'DroidDeck 没有响应。请确认它仍在运行，然后重试。（{{detail}}）',
}
