// Patrols of devices whose clocks cannot order anything.
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, expect, test } from 'vitest'
import { startBoard } from '../../../../test/board.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { entry } from '../../../../test/log.ts'

beforeEach(fastTime)

const patrolOf = (core) => core.call('adb_patrol_check')
const keysIn = ({ findings }, wanted) => findings.filter(({ section }) => section === wanted).map(({ key }) => key)

test("each boot's crash is reported by one patrol, though all have one stamp", async () => {
  const board = await startBoard()
  const core = await board.watch()
  const counts = []
  for (const crashes of [true, true, false]) {
    if (crashes) board.crash()
    counts.push((await patrolOf(core)).crash.count)
    await board.reboot(core)
  }
  expect(counts).toEqual([1, 1, 0])
})

test("an entry that dropbox has lost is reported once, though it gets a new time at a board's boot", async () => {
  const board = await startBoard()
  const core = await board.watch()
  board.device.clock.step(60_000)
  board.device.records.addToDropbox(board.device, 'data_app_anr', '')
  const first = await patrolOf(core)
  await board.reboot(core)
  expect([first, await patrolOf(core)].map((report) => keysIn(report, 'crash'))).toEqual([['lost'], []])
})

test("every reboot of a board since the last patrol is listed, though the earlier boots' times are the same", async () => {
  const board = await startBoard()
  const core = await board.watch()
  const remember = (...reasons) => {
    board.device.properties['persist.sys.boot.reason.history'] = reasons.map((one) => `${one},1262304020`).join('\n')
    board.device.properties['sys.boot.reason'] = reasons[0]
  }
  remember('reboot', 'cold')
  await patrolOf(core)
  await board.reboot(core)
  remember('kernel_panic', 'watchdog', 'reboot', 'cold')
  expect((await patrolOf(core)).reboots.map(({ reason }) => reason)).toEqual(['kernel_panic', 'watchdog'])
})

test("a new boot's log does not account for the unwatched end of the last boot", async () => {
  const board = await startBoard()
  const logLine = () => board.device.log(entry('up', { buffer: 'system', time: board.device.clock.now() }))
  await sleep(3000)
  logLine()
  const first = await board.watch()
  await patrolOf(first)
  await first.services.close()
  await sleep(5000)
  board.device.records.dropbox = []
  await board.reboot()
  logLine()
  expect((await patrolOf(await board.watch())).coverage.unaccounted).toHaveLength(1)
})

test("a patrol counts the warnings since the last one, and not an earlier boot's with later stamps", async () => {
  const board = await startBoard()
  const core = await board.watch()
  const warn = (tag) => board.device.log(entry('careful', { tag, level: 'W', time: board.device.clock.now() }))
  board.device.clock.step(60_000)
  warn('Old')
  await sleep(500)
  await patrolOf(core)
  await board.reboot(core)
  warn('New')
  await sleep(500)
  expect((await patrolOf(core)).logcat.byTag.map(({ tag }) => tag)).toEqual(['New'])
})
