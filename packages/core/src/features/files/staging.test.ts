import { Readable } from 'node:stream'
import { expect, onTestFinished, test } from 'vitest'
import { ending, startWithPhone } from '../../../test/core.ts'
import { downloadNames } from './host/download-names.ts'

test.each([
  ['linux', ['run:1.txt', 'run_1.txt', 'run\\1.txt'], ['run_1 (2).txt', 'run_1.txt', 'run_1 (3).txt']],
  ['linux', ['a:b', 'a:b/c', 'a_b', 'a_b/c'], ['a_b (2)', 'a_b (2)/c', 'a_b', 'a_b/c']],
  ['linux', ['README', 'readme', 'why?'], ['README', 'readme', 'why?']],
  ['linux', [`${'会'.repeat(100)}.txt`], [`${'会'.repeat(66)}.txt`]],
  ['darwin', ['README', 'readme', 'readme (2)'], ['README', 'readme (3)', 'readme (2)']],
  ['win32', ['why?', 'nul.txt', 'end.'], ['why_', '_nul.txt', 'end_']],
])('on %s, a download gives each of %j a name of its own', (platform, paths, expected) => {
  const entries = paths.map((path) => ({ names: path.split('/') }))
  const { namesOf } = downloadNames('/d', entries, platform)
  expect(entries.map((entry) => namesOf(entry).join('/'))).toEqual(expected)
})

test("neither an error nor the ledger names the folder that a browser's file waits in", async () => {
  const { services, call, operations } = await startWithPhone()
  const page = new AbortController()
  onTestFinished(() => page.abort())
  const { id, folder } = await services.files.open(page.signal)
  const upload = (name) => services.files.write(id, name, Readable.from([Buffer.from('x')]))
  await upload('twice.txt')
  expect((await ending(upload('twice.txt'))).message).toMatch(/^Cannot use twice\.txt on/)
  expect((await ending(call('adb_install', { apk: `${folder}/gone.apk` }))).message).toMatch(/^gone\.apk is not/)
  expect(operations().at(-1).message).toMatch(/^gone\.apk is not/)
})
