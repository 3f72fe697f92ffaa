import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { javaCrash, thrown } from '../../packages/core/test/crashes.ts'
import { DroidDeck } from '../support/droiddeck.ts'

test('purge refuses to guess what is meant', async () => {
  await using deck = await DroidDeck.create()
  const [unnamed, badTime] = await Promise.all([
    deck.run('purge', '--yes'),
    deck.run('purge', '--logs', '--before', 'x'),
  ])
  expect(unnamed).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ARGS_INVALID: Name what to erase/) })
  expect(badTime).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ARGS_INVALID: --before/) })
})

test('beside a running droiddeck, purge says what will go, and erases it only with --yes', async () => {
  const transport = phone('a')
  await using deck = await DroidDeck.create({ adbPort: (await adbServer([transport])).address.port })
  await deck.serve()
  transport.device.log(javaCrash(77, { text: thrown('hunter2') }))
  await deck.call('adb_shell', { command: 'touch /sdcard/hunter2' })
  await deck.call('adb_crash_report')
  const filesWithSecret = () =>
    readdirSync(deck.dataDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes('hunter2'))
      .map(({ name }) => name)
  const everything = ['purge', '--logs', '--crashes', '--ledger', '--captures']

  expect(await deck.run(...everything)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/B of logs\n {2}1 crash.*1 operation in the ledger/s),
    stderr: expect.stringContaining('--yes'),
  })
  expect(filesWithSecret()).not.toEqual([])
  expect(await deck.run(...everything, '--yes')).toMatchObject({ code: 0, stdout: expect.stringContaining('Done.') })

  transport.device.log(javaCrash(78))
  expect((await deck.call('adb_crash_report')).crashes).toMatchObject([{ pid: 78 }])
  expect((await deck.call('adb_logcat', { keyword: 'hunter2' })).total).toBe(0)
  expect(filesWithSecret()).toEqual([])
})
