import { expect, test } from 'vitest'
import {
  layersOfApp,
  parseBattery,
  parseBootHistory,
  parseFrameCounters,
  parseFramestats,
  parseLayerFrames,
  parseLayerNames,
  parsePhysicalDisplays,
  parseProcReading,
  parseWindows,
} from '../index.ts'

const stat = (id, name, ticks = 7, state = 'S') =>
  `${id} (${name}) ${state} 1 1 0 0 -1 0 0 0 0 0 ${ticks} 3 0 0 20 0 1 0 500 0 9 0\n`
const status = (pid) => `Name:\tapp\nPid:\t${pid}\nPPid:\t1\nVmRSS:\t  2048 kB\n`

test("a thread's name may hold brackets, spaces and line breaks", () => {
  const names = ['a) S 1 (b', 'two\nlines', '']
  const text = `10.50 3.00\ncpu  1 2 3 4 5 6 7 8 9 9\n${status(5)}${stat(5, 'app')}${names.map((name, at) => stat(5 + at, name)).join('')}`
  const { uptimeMs, cpu, processes } = parseProcReading(text)
  expect([uptimeMs, cpu.totalTicks, processes[0].rssKb]).toEqual([10_500, 36, 2048])
  expect(processes[0].threads).toMatchObject(names.map((name) => ({ name, userTicks: 7, startTicks: 500 })))
})

test('a process that ended while it was read, or is a zombie, is left out', () => {
  const zombie = status(6) + stat(6, 'app', 1, 'Z').repeat(2)
  const { processes } = parseProcReading(`1.00 1.00\n${status(5)}${zombie}${status(7)}${stat(7, 'app').repeat(2)}`)
  expect(processes.map(({ id }) => id)).toEqual([7])
})

test('a device without a battery has no level and no temperature', () => {
  const dump = '  AC powered: true\n  status: 1\n  present: false\n  level: 0\n  scale: 100\n  temperature: 0\n'
  expect(parseBattery(dump)).toMatchObject({ present: false, levelPercent: null, temperatureC: null, plugged: true })
  expect(parseBattery('  level: 5\n  scale: 10\n  temperature: -55\n')).toMatchObject({
    levelPercent: 50,
    temperatureC: -5.5,
  })
})

const anr = 'Window{1f u0 Application Not Responding: com.example.app}'
const launcher = '  mCurrentFocus=Window{2e u0 com.android.launcher3/.Launcher}\n'

test.each([
  ['has the focus', `  mCurrentFocus=${anr}\n`, 'anr'],
  ['shows on another display', `${launcher}  Window #3 ${anr}:\n    mHasSurface=true\n    isVisible=true\n`, 'anr'],
  ['is hidden', `${launcher}  Window #3 ${anr}:\n    isVisible=false\n`, undefined],
  [
    'was there at the last ANR',
    `WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n  Window #3 ${anr}:\nLast ANR continued\nWINDOW MANAGER DISPLAY CONTENTS\n  mCurrentFocus=${anr}\nWINDOW MANAGER POLICY STATE\n${launcher}`,
    undefined,
  ],
])('a dialog that %s', (_, dump, kind) => {
  expect(parseWindows(dump).dialog?.kind).toBe(kind)
})

test('a process that hangs has no counters, while one that never drew has none drawn', () => {
  const heading = '** Graphics info for pid 9 [com.example.app] **\n'
  expect(parseFrameCounters(`${heading}Failure while dumping the app: ProcessRecord{1}\n`)).toEqual([])
  expect(parseFrameCounters(`${heading}Profile data in ms:\n`)).toMatchObject([{ pid: 9, frames: 0 }])
})

test('the frame interval is found in the layout that has two columns swapped', () => {
  const table =
    'Flags,IntendedVsync,FrameInterval,FrameStartTime,FrameCompleted,\n0,900000000,900000100,8333333,912000000,\n'
  expect(parseFramestats(`---PROFILEDATA---\n${table}---PROFILEDATA---`)).toEqual([
    { flags: 0, durationNs: 12e6, intervalNs: 8_333_333 },
  ])
})

test("with a foldable's screen off, display 0 is the panel that its logical display names", () => {
  const viewport = (panel) => `DisplayViewport{isActive=false, displayId=0, uniqueId='local:${panel}'}`
  const logical = '    mBaseDisplayInfo=DisplayInfo{"Built-in Screen", displayId 0, state OFF, uniqueId "local:11"}'
  expect(parsePhysicalDisplays(`${viewport(11)}, ${viewport(22)}\n${logical}\n`).get(0)).toBe('11')
})

test("an app's SurfaceView is found behind a vendor's prefix, and not in another app's name", () => {
  const own = '1a2b SurfaceView[a.b/a.b.Main]@0(BLAST)#12'
  const list = [own, 'SurfaceView[a.b/a.b.Main]@0#11', 'SurfaceView[a.bc/a.bc.Main](BLAST)#14']
  const names = parseLayerNames(list.map((name) => `RequestedLayerState{${name} parentId=3}\n`).join(''))
  expect(layersOfApp(names, 'a.b').surfaceViews).toEqual([own])
})

test("a layer's unused slots, and a frame that has yet to be shown, are no frames", () => {
  const rows = ['0\t0\t0', '1\t2000000\t1', '3\t9223372036854775807\t3']
  expect(parseLayerFrames(`16666666\n${rows.join('\n')}\n\n`)).toEqual({ presentedMs: [2], isFull: false })
})

test("a boot's reason may hold commas", () => {
  expect(parseBootHistory('kernel_panic,oops,1700000000\nreboot,1600000000\n')).toEqual([
    { reason: 'kernel_panic,oops', time: 1.7e12 },
    { reason: 'reboot', time: 1.6e12 },
  ])
})
