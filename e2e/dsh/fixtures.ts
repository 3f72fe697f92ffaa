import { Simulator } from '@droiddeck/simulator'
import { test as base, quietPhone } from '../browser/fixtures.ts'
import { Dsh } from '../support/dsh.ts'
import { ScriptedModel } from '../support/scripted-model.ts'

export { expect } from '../browser/fixtures.ts'

export const test = base.extend({
  /** A scripted model, one quiet phone on a simulated adb server, and a way to make a DSH for them. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  lab: async ({}, use) => {
    await using stack = new AsyncDisposableStack()
    const phone = quietPhone('phone')
    const adb = stack.adopt(await Simulator.start([phone]), (server) => server.close())
    const model = stack.use(await ScriptedModel.start())
    const dsh = (options) => stack.use(new Dsh(model, { adbPort: adb.address.port, ...options }))
    await use({ model, device: phone.device, adb, dsh })
  },
})
