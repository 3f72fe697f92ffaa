// `droiddeck record` on a disk that fills up.
import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { mountSmallDisk } from './rig-core.ts'

const LINES = 50
const PATIENCE = { timeout: 10_000 }

/** It has written one line, and has failed to write the others. */
async function failingRecording() {
  const transport = phone('a')
  const deck = await DroidDeck.create({ adbPort: (await adbServer([transport])).address.port })
  onTestFinished(() => deck[Symbol.asyncDispose]())
  const folder = join(deck.home, 'night', 'a')
  await mountSmallDisk(folder)
  transport.device.log(entry('the first'))
  const { child, ended } = deck.start('record', '--out', 'night')
  onTestFinished(() => void child.kill('SIGKILL'))
  const text = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.gz'))
      .map((name) => gunzipSync(readFileSync(join(folder, name))))
      .join('')
  await expect.poll(text, PATIENCE).toContain('the first')

  const filler = join(folder, 'filler')
  const { bavail, bsize } = statfsSync(folder)
  writeFileSync(filler, Buffer.alloc(bavail * bsize))
  for (let n = 0; n < LINES; n++) transport.device.log(entry(randomBytes(1900).toString('hex')))
  await expect.poll(() => readdirSync(folder).join(), PATIENCE).toContain('.incomplete')
  return {
    text,
    makeRoom: () => rmSync(filler),
    notes: async () => JSON.parse((await deck.run('inspect', folder, '--json')).stdout).notes,
    async stop(signal) {
      child.kill(signal)
      return (await ended).code
    },
  }
}

test('lines that were never written are a gap with their count', async () => {
  const { text, stop } = await failingRecording()
  expect(await stop('SIGINT')).toBe(1)
  const [, unwritten] = /^--------- gap from .*: (\d+) lines could not be written/m.exec(text())
  expect(Number(unwritten) + text().match(/ Test *: /g).length).toBe(LINES + 1)
})

test('a recording that was killed while its disk was full does not pass for whole', async () => {
  const { notes, stop } = await failingRecording()
  await stop('SIGKILL')
  expect(await notes()).toEqual([expect.stringContaining('lacks its end')])
})

test('a recording that has caught up is whole', async () => {
  const { text, makeRoom, notes, stop } = await failingRecording()
  makeRoom()
  expect(await stop('SIGINT')).toBe(0)
  expect(text().match(/ Test *: /g)).toHaveLength(LINES + 1)
  expect(await notes()).toEqual([])
})
