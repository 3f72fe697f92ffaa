import { expect, test } from 'vitest'
import * as en from './en.ts'
import * as enLate from './en-late.ts'
import * as zh from './zh.ts'
import * as zhLate from './zh-late.ts'

/** For each text, the values that it has a place for. */
function placeholders(texts, prefix = '') {
  return Object.entries(texts).flatMap(([key, text]) => {
    if (typeof text !== 'string') return placeholders(text, `${prefix}${key}.`)
    return key.endsWith('_one') ? [] : [[prefix + key, text.match(/\{\{.*?\}\}/g)?.sort() ?? []]]
  })
}

test('each Chinese text has a place for the same values as the English', () => {
  expect(Object.fromEntries(placeholders({ ...zh, ...zhLate }))).toEqual(
    Object.fromEntries(placeholders({ ...en, ...enLate })),
  )
})
