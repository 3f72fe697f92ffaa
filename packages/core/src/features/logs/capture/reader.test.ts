import { setImmediate as nextTurn } from 'node:timers/promises'
import { encodeEntry } from '@droiddeck/android'
import { expect, onTestFinished, test } from 'vitest'
import { entry, T0, TestLog } from '../../../../test/log.ts'
import { Changes } from '../../../kernel/changes.ts'
import { LogReader } from './reader.ts'

const KB = 1024

test('a backlog that is all there to be read lets other work in after every 512 KB', async () => {
  const [{ ring, processes }, changes] = [new TestLog(), new Changes()]
  const headerBytes = encodeEntry(entry('')).length
  const kilobyte = encodeEntry(entry('x'.repeat(KB - headerBytes)))
  const chunks = Array(32).fill(Buffer.concat(Array(64).fill(kilobyte)))
  // As a socket with a full buffer, it never waits unless it is held back.
  const drain = async (consume) => {
    for (const chunk of chunks.splice(0)) await consume('stdout', chunk)
    return 0
  }
  const online = { heard: () => undefined, openShell: async () => ({ drain }) }
  const device = { online, changes: new Changes(), now: () => T0 }
  const reader = new LogReader({ device, ring, processes, changes, buffers: ['main'] })
  onTestFinished(() => reader.pause())
  reader.start()
  const seenKb = new Set()
  while (reader.state === 'loading') seenKb.add(await nextTurn().then(() => ring.entryCount))
  expect([...seenKb]).toEqual([512, 1024, 1536, 2048])
})
