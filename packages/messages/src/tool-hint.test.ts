import { expect, test } from 'vitest'
import { defineMessages, sentences, toolHint, withoutToolHints } from './index.ts'

const messages = defineMessages('test', { advice: 'Launch {{name}}{{hint}}.' })

test('a hint is taken out of the English and of the parameters, and a name that looks like one stays', () => {
  const whole = sentences('It failed.', messages.advice({ name: 'a (adb_ui)', hint: toolHint('adb_app') }))
  expect(String(whole)).toBe('It failed. Launch a (adb_ui) (adb_app).')
  expect(withoutToolHints(whole)).toEqual(sentences('It failed.', messages.advice({ name: 'a (adb_ui)', hint: '' })))
})
