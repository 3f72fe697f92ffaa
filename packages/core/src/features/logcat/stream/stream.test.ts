import { expect, onTestFinished, test } from 'vitest'
import { phone, startCore } from '../../../../test/core.ts'
import { entry } from '../../../../test/log.ts'
import { streamLogs } from './stream.ts'

const log = ({ device }, message, time = Date.now()) => device.log(entry(message, { time }))

/** Gives the lines so far, and a promise of the stream's end. */
function stream({ context }, request) {
  const stop = new AbortController()
  const lines = []
  const read = async () => {
    for await (const batch of streamLogs(context, { serials: '*', follows: false, ...request }, stop.signal))
      lines.push(...batch)
    return lines
  }
  const ended = read()
  ended.catch(() => null)
  onTestFinished(() => stop.abort())
  return { lines, ended, messages: () => lines.filter(({ kind }) => kind === 'entry').map(({ message }) => message) }
}

test("each line's cursor goes on with the next line, over all devices", async () => {
  const phones = [phone('a'), phone('b')]
  const all = ['0', '1', '2', '3', '4']
  for (const n of all) log(phones[n % 2], n, Date.now() - 60_000 + n * 5000)
  const core = await startCore(phones)
  const whole = stream(core, {})
  await whole.ended
  expect(whole.messages()).toEqual(all)
  for (const [index, { cursor }] of whole.lines.entries()) {
    const rest = stream(core, { cursor })
    await rest.ended
    expect(rest.messages()).toEqual(all.slice(index + 1))
  }
})

test('following all takes in a device that comes later, and one that comes back', async () => {
  const a = phone('a')
  const b = phone('b')
  const core = await startCore([a])
  log(a, 'a1')
  const { lines, messages } = stream(core, { follows: true })
  await expect.poll(messages).toEqual(['a1'])
  log(b, 'b1')
  core.server.setTransports([b])
  await expect.poll(() => lines).toContainEqual(expect.objectContaining({ serial: 'a', reason: 'disconnected' }))
  await expect.poll(messages).toEqual(['a1', 'b1'])
  log(a, 'a2')
  core.server.setTransports([a, b])
  await expect.poll(messages, { timeout: 5000 }).toEqual(['a1', 'b1', 'a2'])
})

test('following a stored log goes on when its device is plugged in', async () => {
  const a = phone('a')
  log(a, 'stored')
  const earlier = await startCore([a])
  await earlier.call('adb_logcat')
  await earlier.services.close()
  const core = await startCore([], { dataDir: earlier.dataDir })
  const { messages } = stream(core, { serials: ['a'], follows: true })
  await expect.poll(messages).toEqual(['stored'])
  log(a, 'live')
  core.server.setTransports([a])
  await expect.poll(messages, { timeout: 5000 }).toEqual(['stored', 'live'])
})

test('following ends when until has passed', async () => {
  const a = phone('a')
  log(a, 'in time')
  const { ended } = stream(await startCore([a]), { follows: true, until: new Date().toISOString() })
  expect(await ended).toMatchObject([{ message: 'in time' }, { kind: 'end' }])
})

test('a cursor behind what is held gives a gap, once', async () => {
  const a = phone('a')
  for (let n = 0; n < 1500; n++) log(a, 'x'.repeat(4000))
  const core = await startCore([a], { logBufferMb: 4, logHistory: false })
  const { nextCursor } = await core.call('adb_logcat', { tail: 1 })
  const [gap, first] = await stream(core, { cursor: nextCursor.replace(/\d+$/, '0') }).ended
  expect(gap).toMatchObject({ kind: 'gap', reason: 'evicted', count: first.seq - 1 })
  expect((await stream(core, { cursor: gap.cursor }).ended)[0]).toEqual(first)
})

test('a stretch that ends before the log starts is a gap', async () => {
  const a = phone('a')
  log(a, 'after the boot')
  const { ended } = stream(await startCore([a]), { since: '3h', until: '2h' })
  expect(await ended).toMatchObject([{ kind: 'gap', reason: 'before-capture' }, { kind: 'end' }])
})
