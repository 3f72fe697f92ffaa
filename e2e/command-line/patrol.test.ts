import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'

async function bench(...serials) {
  const phones = serials.map((serial) => phone(serial))
  const deck = await DroidDeck.create({ adbPort: (await adbServer(phones)).address.port })
  onTestFinished(() => deck[Symbol.asyncDispose]())
  const junit = join(deck.home, 'out', 'patrol.xml')
  return { deck, phones, junit, xml: () => readFileSync(junit, 'utf8') }
}

/** Holds back the answers to a command until so many wait for one. */
function answerTogether(phones, command, count) {
  const { promise, resolve } = Promise.withResolvers()
  let asked = 0
  for (const { device } of phones) {
    device.intercept = (line) => {
      if (!line.startsWith(command)) return undefined
      if (++asked === count) resolve()
      return promise
    }
  }
}

test('all devices are patrolled at once, and one that needs attention fails its test case alone', async () => {
  const { deck, phones, junit, xml } = await bench('a', 'b & c')
  answerTogether(phones, 'dumpsys window', 2)
  expect(await deck.run('patrol', '--all', '--expect', '2')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('b & c: ok'),
  })
  phones[1].device.vitals.dialog = 'Application Error: <a>\x07'
  const { code, stdout } = await deck.run('patrol', '--all', '--junit', junit)
  expect([code, stdout]).toEqual([1, expect.stringMatching(/a: ok.*b & c: attention\n {2}- A crash dialog/s)])
  expect(xml()).toContain('<testsuites name="droiddeck patrol" tests="20" failures="1" errors="0" skipped="2">')
  expect(xml()).toMatch(/classname="b &amp; c" name="dialog">\s+<failure message="[^"]+&lt;a&gt;⟨U\+0007⟩"/)
})

test('a missing device is attention, be it named, counted or the only one', async () => {
  const { deck } = await bench('a')
  await deck.serve()
  expect((await deck.run('patrol', '--package', 'com.example.weather')).stdout).toMatch(
    /a: ok\n {2}Skipped. Comparison: .* no baseline/,
  )
  expect(await deck.run('patrol', '--serial', 'a', 'gone')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/a: ok.*gone: attention/s),
  })
  expect(await deck.run('patrol', '--all', '--expect', '2')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('expected: 2. Found: 1'),
  })
  const { deck: empty } = await bench()
  expect([(await empty.run('patrol')).code, (await empty.run('patrol', '--all')).code]).toEqual([1, 1])
})

test('a patrol that cannot run exits 2, and leaves no good result behind', async () => {
  const { deck, junit, xml } = await bench('a', 'b')
  expect((await deck.run('patrol', '--serial', 'a', '--junit', junit)).code).toBe(0)
  expect((await deck.run('patrol', '--all', '--expect', 'many', '--junit', junit)).code).toBe(2)
  expect(xml()).toContain('ARGS_INVALID')
  expect(await deck.run('patrol', '--junit', junit)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('MULTIPLE_DEVICES'),
  })
  expect(xml()).toContain('errors="1"')
  for (const args of [['--expect', '2'], ['--all', '--package', 'a b'], ['--al']])
    expect((await deck.run('patrol', ...args)).code).toBe(2)
  await using withoutAdb = await DroidDeck.create()
  expect(await withoutAdb.run('patrol')).toMatchObject({ code: 2, stderr: expect.stringContaining('ADB_NOT_FOUND') })
})

test('processes that save a baseline at the same moment lose none', async () => {
  const { deck, phones } = await bench('a')
  const labels = Array.from({ length: 6 }, (_, index) => `run ${index}`)
  answerTogether(phones, 'dumpsys meminfo', labels.length)
  const save = (label) =>
    deck.call('adb_perf_baseline', { command: 'save', package: 'com.example.weather', metrics: ['meminfo'], label })
  await Promise.all(labels.map(save))
  const { baselines } = JSON.parse(readFileSync(join(deck.dataDir, 'baselines.json'), 'utf8'))
  expect(baselines.map(({ label }) => label).sort()).toEqual(labels.sort())
})

test('call starts a recording only where a running DroidDeck keeps it going', async () => {
  const { deck } = await bench('a')
  const start = () => deck.call('adb_perf_record', { operation: 'start', package: 'com.example.weather' })
  expect(await start()).toMatchObject({ error: { code: 'JOBS_UNAVAILABLE' } })
  await deck.serve()
  const { id } = await start()
  expect(await deck.call('adb_perf_record', { operation: 'stop', id })).toMatchObject({ id, problems: [] })
})

test('a recording whose process is killed is listed as cut short', async () => {
  const { deck } = await bench('a')
  const first = await deck.serve()
  await expect.poll(async () => (await first.api.devices.list.mutate({})).devices[0]?.state).toBe('device')
  const id = await first.api.profiler.startRecording.mutate({ device: 'a', app: 'com.example.weather' })
  await first.stop('SIGKILL')
  const { api } = await deck.serve()
  expect(await api.profiler.recordings.query({ simulated: false })).toMatchObject([{ id, state: 'interrupted' }])
})
