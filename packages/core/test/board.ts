import { expect } from 'vitest'
import { phone, startCore, temporaryFolder } from './core.ts'
import { notesProcess, strippedFrames, thrown } from './crashes.ts'

/** A minute after a board without a clock has booted. */
export const BOARD_STAMP = Date.parse('2010-01-01T00:01:20Z')

/** A board without a clock, whose app has one pid at every boot, and a data folder that outlasts each DroidDeck. */
export async function startBoard(model = {}) {
  const transport = phone('board', {}, 'device', { quirks: ['no-clock'], ...model })
  const { device } = transport
  const dataDir = temporaryFolder()
  await device.packages.ready()
  const setClock = () => device.clock.step(BOARD_STAMP - device.clock.now())
  device.reboot()
  return {
    transport,
    device,
    /** Starts a DroidDeck, and lets it read all that the board has. */
    async watch(others = []) {
      const core = await startCore([transport, ...others], { dataDir, defaultSerial: 'board', approvalMode: 'allow' })
      await core.call('adb_crash_report')
      return core
    },
    /** At one stamp, whichever boot it is. */
    crash(method = 'save') {
      setClock()
      device.records.playJavaCrash(device, { process: notesProcess(70), trace: thrown(method) })
    },
    crashDaemon(offset) {
      setClock()
      const process = { pid: 212, uid: 0, name: '/vendor/bin/sensord' }
      device.records.playNativeCrash(device, { process, frames: strippedFrames(offset) })
    },
    /** With a DroidDeck, waits until that is reading the new boot's log. */
    async reboot(core) {
      device.reboot()
      if (!core) return
      const { logs, devices } = core.services
      const source = logs.sourceOf(devices.bySerial('board'))
      await expect.poll(() => logs.store.status(source)).toMatchObject({ state: 'live', bootId: device.bootId })
    },
  }
}
