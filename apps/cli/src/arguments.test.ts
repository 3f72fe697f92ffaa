import { expect, test } from 'vitest'
import { readToolInput } from './arguments.ts'

const properties = { text: { type: 'string' }, count: { type: 'integer' }, list: { type: 'array' } }
const read = (...args) => readToolInput(args, { inputSchema: { properties } })

test.each([
  [['{"text": "a=b"}'], { text: 'a=b' }],
  [['text=012', 'count=012'], { text: '012', count: 12 }],
  [['text=C:\\a=b\r\n'], { text: 'C:\\a=b\r\n' }],
  [['list=a', 'list=b'], { list: ['a', 'b'] }],
  [['list=["a"]'], { list: ['a'] }],
])('%j is %j', async (args, input) => {
  expect(await read(...args)).toEqual(input)
})

test.each([
  [['text=ls', 'sdcard'], /Argument 2 is not key=value/],
  [['text=a', 'text=b'], /given twice/],
  // What PowerShell 5 and cmd.exe leave of '{"text":"secret"}'.
  [['{text:secret}'], /^(?!.*secret).*not valid JSON.*key=value/],
  [["'{text:secret}'"], /^(?!.*secret).*not valid JSON.*key=value/],
])('%j is refused', async (args, message) => {
  await expect(read(...args)).rejects.toMatchObject({ code: 'ARGS_INVALID', message: expect.stringMatching(message) })
})
