// Runs a script inside the rig, with Chromium at hand.
import { spawnSync } from 'node:child_process'
import { findOrFetchChromium } from '../e2e/machine/chromium.ts'
import { prepareRig, rigRun } from '../e2e/machine/rig.ts'

const rig = prepareRig()
if ('unavailable' in rig) {
  console.error(`This runs on the rig, and ${rig.unavailable}.`)
  process.exit(1)
}
const env = { ...rig.env, CHROMIUM_PATH: findOrFetchChromium() }
const { status } = spawnSync(rigRun, [process.execPath, ...process.argv.slice(2)], {
  env,
  stdio: 'inherit',
})
process.exit(status ?? 1)
