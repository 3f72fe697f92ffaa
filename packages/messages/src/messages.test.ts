import { expect, test } from 'vitest'
import { decodeMessages, defineMessages, encodeMessages, inEnglish, mapStrings, sentences } from './index.ts'

const messages = defineMessages('test', {
  files: { one: '{{count}} file', other: '{{count}} files' },
  cannotSend: 'Cannot send {{what}} to {{path}}.',
  tryAgain: 'Try again.',
})
const failure = (path) => messages.cannotSend({ what: messages.files({ count: 2 }), path })

test('a count chooses the singular or the plural', () => {
  expect([0, 1].map((count) => `${messages.files({ count })}`)).toEqual(['0 files', '1 file'])
})

test('a parameter that looks like a placeholder stays as it is', () => {
  expect(failure('/{{what}}$&').english).toBe('Cannot send 2 files to /{{what}}$&.')
})

test('sentences leave out what is absent', () => {
  expect(sentences(failure('/a'), null, false, '', messages.tryAgain()).english).toBe(
    'Cannot send 2 files to /a. Try again.',
  )
})

test('JSON and a host get the English', () => {
  const result = { warnings: [failure('/a')] }
  expect(JSON.parse(JSON.stringify(result))).toEqual({ warnings: ['Cannot send 2 files to /a.'] })
  expect(inEnglish(result)).toEqual({ warnings: ['Cannot send 2 files to /a.'] })
})

test('encoding keeps ids and nested parameters through JSON', () => {
  const result = { problem: sentences(failure('/a'), 'Android said so.'), count: 1 }
  expect(decodeMessages(JSON.parse(JSON.stringify(encodeMessages(result))))).toStrictEqual(result)
})

test.each([
  { $id: 'test.tryAgain', params: {}, english: 'From a script.', more: 1 },
  { $id: null, json: '1' },
])('data that looks encoded stays data: %j', (payload) => {
  const events = [{ payload }]
  expect(decodeMessages(JSON.parse(JSON.stringify(encodeMessages(events))))).toStrictEqual(events)
})

test('a value without messages is not copied', () => {
  const rows = [{ tag: 'a', value: Number.NaN }]
  expect(encodeMessages(rows)).toBe(rows)
})

test('redacting reaches nested parameters', () => {
  const redacted = mapStrings(sentences(failure('/secret'), 'secret'), (text) => text.replaceAll('secret', '…'))
  expect(JSON.stringify(encodeMessages(redacted))).not.toContain('secret')
})
