import type { Phrases } from '../../phrasebook.ts'

/** Why a call was stopped on its way to the device. */
export const policy: Phrases = {
  'The grant was revoked or ran out before this was sent': '此操作发出之前，授权已被撤销或已到期',
  'Call again, and the person is asked anew': '再次调用会重新询问用户',
  'Another process has locked {*}, and is suspended or busy': '另一个进程锁定了 {1}，且已被挂起或正忙',
  'Resume or end that process, and try again': '请恢复或结束该进程，然后重试',
  'For safety a back-reference is refused, since matching one has no time bound':
    '出于安全考虑不接受反向引用，因为其匹配时间没有上限',
  '{*} exists already': '{1} 已存在',
  'A new name would overwrite nothing': '改用新名称则不会覆盖任何内容',
  'If it is meant to read, a plainer form may run at once': '如果只是想读取，更简单的写法也许可以直接运行',
  "approvalMode: {change: allow} in DroidDeck's config is not for reads, since it lets every change run unasked":
    'DroidDeck 配置中的 approvalMode: {change: allow} 不是为读取准备的，因为它会让所有更改不经询问即运行',
}
