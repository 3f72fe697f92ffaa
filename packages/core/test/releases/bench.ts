// The devices that every flow must work on. Their commands take as long as a phone's, so a flow runs on all of them at once.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { startWithPhone } from '../core.ts'
import { NOTES } from '../crashes.ts'
import { fastTime } from '../fast-time.ts'

const HOUR_MS = 3_600_000
const REBOOT_MS = 300
const FIRST_PID = 4100
const FLOW_MS = 60_000
const NOTES_UID = 10142

const DEVICES = [
  { name: 'API 24', sdk: 24 },
  { name: 'API 30', sdk: 30 },
  { name: 'API 33', sdk: 33 },
  { name: 'API 34', sdk: 34 },
  { name: 'API 37', sdk: 37 },
  { name: 'Secure Folder', sdk: 34, quirks: ['secure-folder'] },
  { name: 'a board that reboots', sdk: 30, quirks: ['no-clock'], setback: 'reboot' },
  { name: 'a board whose clock is set back', sdk: 33, quirks: ['no-clock'], setback: 'clock' },
]

async function startBench({ sdk, quirks, setback }) {
  const core = await startWithPhone({ approvalMode: 'allow' }, {}, { sdk, quirks, isInstant: false })
  const { device, server, transport, agent, call } = core
  let nextPid = FIRST_PID
  // A board has been up for a while, so that its next boot starts at an earlier time.
  if (setback === 'reboot') device.clock.step(HOUR_MS)

  async function reboot() {
    server.setTransports([])
    device.reboot()
    nextPid = FIRST_PID
    await sleep(REBOOT_MS)
    server.setTransports([{ ...transport }])
    expect(await call('adb_wait_for', { condition: 'boot-complete' })).toMatchObject({ matched: true })
  }

  // As in use, DroidDeck is watching before anything happens.
  await call('adb_logcat')
  return {
    ...core,
    sdk,
    reboots: setback === 'reboot',
    launch: (name = NOTES) => agent('adb_app', { operation: 'launch', package: name }),
    /** Starts a process of the notes app. A board hands out the same pids at every boot. */
    spawn(name = NOTES) {
      const process = { pid: nextPid++, uid: NOTES_UID, name }
      device.startProcess(process)
      return process
    },
    log(message, { pid, uid } = { pid: 900, uid: 1000 }) {
      device.log({ time: device.clock.now(), pid, tid: pid, uid, buffer: 'main', level: 'I', tag: 'Flow', message })
    },
    /** Divides "earlier" from "later". On a board, what comes later has an earlier time. */
    async later() {
      await call('adb_logcat')
      if (setback === 'reboot') await reboot()
      if (setback === 'clock') device.clock.step(-HOUR_MS)
    },
  }
}

/** A test that runs on every device. Each failure names its device. */
export function flow(title, run) {
  const runOn = (model) =>
    startBench(model)
      .then(run)
      .then(
        () => [],
        (error) => [Object.assign(error, { message: `On ${model.name}: ${error.message}` })],
      )
  test(title, { timeout: FLOW_MS }, async () => {
    fastTime()
    const failures = (await Promise.all(DEVICES.map(runOn))).flat()
    if (failures.length > 0) throw new AggregateError(failures, failures.map(({ message }) => message).join('\n'))
  })
}
