import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { runLogcat } from './logcat-process.ts'

const KB = 1024

test('a backlog that is all there to be read lets other work in after every 512 KB', async () => {
  // As a socket with a full buffer, it never waits unless it is held back.
  const drain = async (consume) => {
    for (let chunk = 0; chunk < 32; chunk++) await consume('stdout', Buffer.alloc(64 * KB))
    return 0
  }
  const transport = { heard: () => undefined, openShell: async () => ({ drain }) }
  let readKb = 0
  const consume = (data) => {
    readKb += data.length / KB
  }
  const reading = runLogcat(transport, ['logcat'], consume, new AbortController().signal)
  const seenKb = new Set()
  while (readKb < 2048) seenKb.add(await nextTurn().then(() => readKb))
  await reading
  expect([...seenKb]).toEqual([512, 1024, 1536, 2048])
})
