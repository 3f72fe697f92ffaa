import { Message, sentences } from '@droiddeck/messages'
import i18next from 'i18next'
import { beforeAll, expect, test, vi } from 'vitest'
import { messageText } from './backend-words.ts'

const cancelled = new Message('kernel.cancelled', {}, 'The call was cancelled.')

beforeAll(async () => {
  await i18next.init({ lng: 'zh', resources: {}, interpolation: { escapeValue: false } })
  // The first message asks for the templates.
  await vi.waitFor(() => expect(messageText(cancelled)).toBe('调用已取消。'), 9000)
})

test("nested messages are translated, and Android's words among them are not", () => {
  const what = new Message('kernel.cannotWrite', { path: '/a' }, 'English')
  const failure = new Message('kernel.failedBecause', { what, reason: 'The call was cancelled.' }, 'English')
  expect(messageText(sentences(cancelled, failure))).toBe('调用已取消。无法写入 /a：The call was cancelled.')
})

test('a parameter that looks like a placeholder does not move another', () => {
  const failure = new Message('kernel.cannotUseOnComputer', { path: '/{{reason}}$&', reason: 'busy' }, 'English')
  expect(messageText(failure)).toBe('无法使用本机上的 /{{reason}}$&：busy。')
})

test('a stored message whose id is gone shows its English', () => {
  expect(messageText(new Message('kernel.gone', {}, 'It is gone.'))).toBe('It is gone.')
})
