import { expect, test } from 'vitest'
import { phone, startCore } from '../../../test/core.ts'
import { entry } from '../../../test/log.ts'

const messagesOf = ({ entries }) => entries.map(({ message }) => message)

/** The devices take turns at logging `line 0`, `line 1` and so on. */
async function bench(serials, count, settings = {}, padding = 0) {
  const phones = serials.map((serial) => phone(serial))
  const start = Date.now() - 3_000_000
  const lines = Array.from({ length: count }, (_, n) => `line ${n}`)
  for (const [n, line] of lines.entries())
    phones[n % phones.length].device.log(entry(line.padEnd(padding), { time: start + n * 5000 }))
  const core = await startCore(phones, settings)
  return { ...core, phones, lines, read: (input, form) => core.call('adb_logcat', { tag: 'Test', ...input }, form) }
}

test('"*" merges every device in order of time, and names each entry\'s', async () => {
  const { read } = await bench(['a', 'b', 'c'], 9)
  expect(await read({ serial: '*', tail: 4 })).toMatchObject({
    total: 9,
    truncated: true,
    entries: [5, 6, 7, 8].map((n) => ({ serial: 'abc'[n % 3], message: `line ${n}` })),
    failures: [],
  })
})

test.each(['newest', 'oldest'])('the %s page is whole though one device has most of it', async (end) => {
  const { read, phones } = await bench(['a', 'b', 'c', 'd'], 4)
  const start = Date.now() - 2_000_000
  const lines = Array.from({ length: 120 }, (_, n) => `busy ${n}`)
  for (const [n, line] of lines.entries()) phones[n % 30 ? 0 : 1].device.log(entry(line, { time: start + n * 5000 }))
  await expect.poll(async () => (await read({ serial: '*', keyword: 'busy' })).total).toBe(120)
  const cursor = end === 'oldest' ? fromTheStart(await read({ serial: '*' })) : undefined
  const page = await read({ serial: '*', keyword: 'busy', tail: 80, cursor })
  expect(messagesOf(page).toSorted()).toEqual((cursor ? lines.slice(0, 80) : lines.slice(-80)).toSorted())
})

test('a list reads only those devices, each once', async () => {
  const { read } = await bench(['a', 'b', 'c'], 6)
  expect(messagesOf(await read({ serial: ['c', 'a', 'c'] }))).toEqual(['line 0', 'line 2', 'line 3', 'line 5'])
})

test('"*" leaves the demo device out without --demo', async () => {
  const { read, call } = await bench(['a'], 1)
  await call('adb_logcat', { serial: 'demo' })
  expect((await read({ serial: '*' })).logs.map(({ serial }) => serial)).toEqual(['a'])
})

const fromTheStart = ({ nextCursor }) => nextCursor.replace(/:\d+/g, ':0')

test('one cursor pages on over several devices with nothing lost or doubled', async () => {
  const { read, lines } = await bench(['a', 'b', 'c'], 25)
  let cursor = fromTheStart(await read({ serial: '*' }))
  const seen = []
  for (let page = 0; page < 5; page++) {
    const result = await read({ serial: '*', cursor, tail: 7 })
    seen.push(...messagesOf(result))
    cursor = result.nextCursor
  }
  expect(seen).toEqual(lines)
})

test("the text's cursor follows the last line shown of each device", async () => {
  const { read, lines } = await bench(['a', 'b'], 200, {}, 100)
  let cursor = fromTheStart(await read({ serial: '*' }))
  const seen = []
  for (let page = 0; page < 6; page++) {
    const text = await read({ serial: '*', cursor }, 'text')
    seen.push(...(text.match(/line \d+/g) ?? []))
    cursor = /cursor (\S+)$/.exec(text)[1]
  }
  expect(seen).toEqual(lines)
})

test('a device that has come since a cursor is read from its start', async () => {
  const { read, server, phones } = await bench(['a'], 2)
  const { nextCursor: cursor } = await read({ serial: '*' })
  const newcomer = phone('new')
  newcomer.device.log(entry('hello'))
  server.setTransports([...phones, newcomer])
  await expect.poll(async () => messagesOf(await read({ serial: '*', cursor }))).toEqual(['hello'])
})

test("a serial that does not exist is reported beside the others' lines", async () => {
  const { read } = await bench(['a'], 1)
  expect(await read({ serial: ['a', 'typo'] })).toMatchObject({
    total: 1,
    failures: [{ serial: 'typo', code: 'DEVICE_NOT_FOUND' }],
  })
  expect(await read({ serial: ['a', 'typo'] }, 'text')).toMatch(
    /1 device could not be read in full.*\n\[typo\] DEVICE_NOT_FOUND/,
  )
  await expect(read({ serial: ['x', 'y'] })).rejects.toMatchObject({ code: 'DEVICE_NOT_FOUND' })
})

test('an unauthorized device is reported under "*"', async () => {
  const { read, server, phones } = await bench(['a'], 1)
  server.setTransports([...phones, phone('locked', {}, 'unauthorized')])
  await expect.poll(() => read({ serial: '*' })).toMatchObject({ total: 1, failures: [{ serial: 'locked' }] })
})

test('a frozen device is reported, and does not hold up the others', async () => {
  const { read, server, phones } = await bench(['a'], 1, { timeoutMs: 4000 })
  const frozen = phone('frozen')
  frozen.device.logLink.stall()
  server.setTransports([...phones, frozen])
  await expect
    .poll(() => read({ serial: ['a', 'frozen'] }), { timeout: 5000 })
    .toMatchObject({ total: 1, failures: [{ serial: 'frozen', code: 'TIMEOUT' }] })
})

test('a bad query is one error, not one for each device', async () => {
  const { read } = await bench(['a', 'b'], 2)
  await expect(read({ serial: '*', filter: '(' })).rejects.toThrow(/^filter: Bad regular expression: [^.]+\.$/)
})

test('clear and a job are refused for several devices', async () => {
  const { read, inBackground, phones } = await bench(['a', 'b'], 2)
  await expect(read({ serial: '*', clear: true })).rejects.toThrow(/^clear needs one device/)
  await expect(inBackground('adb_logcat', { serial: ['a', 'b'] })).rejects.toThrow(
    /^run_in_background needs one device/,
  )
  expect(phones[0].device.entries).toHaveLength(1)
})

test('a summary adds up the devices, and puts what is new first', async () => {
  const { read, phones } = await bench(['a', 'b'], 10)
  for (const { device } of phones) for (const n of [1, 2, 3]) device.log(entry(`line ${n}`, { time: Date.now() }))
  phones[1].device.log(entry('disk 7 is full', { time: Date.now(), level: 'E' }))
  await expect
    .poll(() => read({ serial: '*', since: '1m', summary: true }))
    .toMatchObject({
      total: 7,
      patterns: [
        { pattern: 'disk # is full', count: 1, isNew: true, serials: ['b'] },
        { pattern: 'line #', count: 6, isNew: false, serials: ['a', 'b'] },
      ],
    })
  expect(await read({ serial: '*', since: '1m', summary: true }, 'text')).toMatch(
    /\nNEW 1× E Test: disk 7 is full .*\n6× I Test: line # /,
  )
})

test('with nothing before it to compare with, what began at the end is new', async () => {
  const { read, phones } = await bench(['a'], 40)
  phones[0].device.log(entry('out of memory', { time: Date.now() }))
  await expect
    .poll(async () => (await read({ summary: true })).patterns)
    .toMatchObject([
      { pattern: 'out of memory', isNew: true },
      { pattern: 'line #', isNew: false },
    ])
})
