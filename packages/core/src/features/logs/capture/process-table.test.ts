import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { javaCrash } from '../../../../test/crashes.ts'
import { bySystem, entry, T0, TestLog } from '../../../../test/log.ts'

const started = (pid, name, fields) =>
  bySystem(`Start proc ${pid}:${name}/u0a123 for activity {${name}/${name}.Main}`, fields)
const listing = (log, ...processes) =>
  log.processes.beginLookup()(
    processes.map((listed) => ({ parentPid: 2, uid: 10123, ...listed })),
    T0,
  )
const packages = async (log) => (await log.rows('tag:Test')).map((row) => row.package)

test('a package filter follows an app from pid 100 to pid 200, and shows both events', async () => {
  const log = new TestLog().add([
    ...[started(100, 'com.a'), entry('first life'), entry('other app', { pid: 150, uid: 10999 })],
    ...[
      bySystem('Process com.a (pid 100) has died: fg TOP'),
      bySystem('Process 100 exited due to signal 9 (Killed)', { tag: 'Zygote', uid: 0, pid: 300 }),
    ],
    ...[started(200, 'com.a'), entry('second life', { pid: 200 })],
  ])
  expect(await log.texts('package:com.a')).toEqual([
    '<process-started 100>',
    'first life',
    '<process-ended 100>',
    '<process-started 200>',
    'second life',
  ])
  expect(await log.texts('life')).toEqual(['first life', 'second life'])
})

test('an app that lives 80 ms, and that ps never sees, has its lines and its crash under its package', async () => {
  const crash = 'FATAL EXCEPTION: main\nProcess: com.a, PID: 100\njava.lang.Error'
  const log = new TestLog().add([
    entry('starting'),
    entry(crash, { time: T0 + 80, tag: 'AndroidRuntime', level: 'E', buffer: 'crash' }),
  ])
  listing(log, { pid: 1, name: 'init' })
  expect(await log.texts('package=:com.a')).toEqual(['starting', crash])
})

test('a view that has been scanned gains the lines whose process is named later', async () => {
  const log = new TestLog().add([entry('early')])
  const view = log.view('package:com.a')
  expect(await log.texts(view)).toEqual([])
  listing(log, { pid: 100, name: '<pre-initialized>' })
  listing(log, { pid: 100, name: 'com.a:sync' })
  expect(await log.rows(view)).toMatchObject([{ message: 'early', package: 'com.a', process: 'com.a:sync' }])
})

test('a reused pid does not change whose the old lines are', async () => {
  const later = { time: T0 + 60_000 }
  const log = new TestLog().add([
    started(100, 'com.a'),
    entry('a'),
    started(100, 'com.b', later),
    entry('b', later),
    entry('daemon', { ...later, uid: 1041 }),
  ])
  expect(await packages(log)).toEqual(['com.a', 'com.b', null])
})

test("ps does not lend a dead process the name of another user's that has its pid now", async () => {
  const log = new TestLog().add([entry('dead')])
  listing(log, { pid: 100, uid: 10555, name: 'com.other' })
  expect(await packages(log)).toEqual([null])
})

test('a uid gives the package of a nameless process, unless packages share it', async () => {
  const log = new TestLog().add([entry('work profile', { uid: 1010123 }), entry('shared', { pid: 101, uid: 10200 })])
  log.processes.setPackages([
    { name: 'com.a', appId: 10123 },
    { name: 'com.b', appId: 10200 },
    { name: 'com.c', appId: 10200 },
  ])
  expect(await packages(log)).toEqual(['com.a', null])
})

test("an old line of root's is not filed under the app that has its pid now", async () => {
  const log = new TestLog().add([
    entry('long ago', { uid: 0, time: T0 - 86_400_000 }),
    entry('just forked', { pid: 101, uid: 0 }),
  ])
  listing(log, { pid: 100, name: 'com.bank' }, { pid: 101, name: 'com.a' })
  log.processes.setPackages([
    { name: 'com.bank', appId: 10123 },
    { name: 'com.a', appId: 10124 },
  ])
  expect(await packages(log)).toEqual([null, 'com.a'])
})

test('an app id that is handed out again after a reboot changes the package from there on', async () => {
  const log = new TestLog().add([entry('before')])
  log.processes.setPackages([{ name: 'com.old', appId: 10123 }])
  log.processes.forgetAll()
  log.add([entry('after')]).processes.setPackages([{ name: 'com.fresh', appId: 10123 }])
  expect(await packages(log)).toEqual(['com.old', 'com.fresh'])
})

test('a pid is forgotten once it has long been silent and ps lacks it, and its lines keep their name', async () => {
  const longAgo = { time: T0 - 3_600_000 }
  const lately = { time: T0 - 360_000 }
  const log = new TestLog().add([
    ...[started(100, 'com.gone', longAgo), entry('old', longAgo)],
    ...[started(101, 'com.quiet', longAgo), started(102, 'com.recent', lately)],
  ])
  listing(log, { pid: 101, name: 'com.quiet' })
  log.add([100, 101, 102].map((pid) => entry('new', { pid })))
  expect(await packages(log)).toEqual(['com.gone', null, 'com.quiet', 'com.recent'])
})

test('a crash loop asks for a listing now and then, though the log names each of its processes', () => {
  const log = new TestLog()
  let lookups = 0
  for (let pid = 1; pid <= 2500; pid++) {
    if (!log.add([javaCrash(pid)]).processes.needsLookup) continue
    listing(log, { pid: 1, name: 'init' })
    lookups++
  }
  expect(lookups).toBe(2)
})

test("a process's name does not keep the crash that gave it on the heap", () => {
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc')
  const liveBytes = () => {
    collectGarbage()
    return process.memoryUsage().heapUsed
  }
  const log = new TestLog()
  const text = 'x'.repeat(4000)
  const crashes = 2000
  const before = liveBytes()
  for (let pid = 1; pid <= crashes; pid++) log.add([javaCrash(pid, { text })])
  expect((liveBytes() - before) / crashes).toBeLessThan(text.length / 2)
  expect(log.ring.entryCount).toBe(crashes)
})
