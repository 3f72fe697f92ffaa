// Every check, cheapest first. Names on the command line choose among them.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { findOrFetchChromium } from '../e2e/machine/chromium.ts'
import { CORPUS } from '../e2e/machine/corpus.ts'
import { prepareDsh } from '../e2e/machine/dsh.ts'
import { prepareRig, rigRun } from '../e2e/machine/rig.ts'

const skipped: string[] = []
let rig: ReturnType<typeof prepareRig> | undefined

function run(command: string, env: NodeJS.ProcessEnv = process.env): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0
}

/** null where the rig cannot run. */
function runInRig(command: string, what: string, env: NodeJS.ProcessEnv = {}): boolean | null {
  rig ??= prepareRig()
  if ('env' in rig)
    return spawnSync(rigRun, command.split(' '), { stdio: 'inherit', env: { ...rig.env, ...env } }).status === 0
  skipped.push(`${what}, because the rig cannot run here: ${rig.unavailable}`)
  return null
}

function runPlaywright(project: string, more: NodeJS.ProcessEnv = {}): boolean {
  const [command, env] = [`playwright test --project ${project}`, { CHROMIUM_PATH: findOrFetchChromium(), ...more }]
  return runInRig(command, `the ${project} tests against real adbd`, env) ?? run(command, { ...process.env, ...env })
}

const CHECKS: Record<string, () => boolean> = {
  lint: () => run('biome check --error-on-warnings && node scripts/lint-python.ts'),
  types: () => run('tsc -p . && tsc -p apps/panel && tsc -p packages/frida/templates'),
  imports: () => run('node scripts/check-imports.ts'),
  docs: () => run('node scripts/tool-docs.ts --check'),
  unit: () => run('vitest run --project unit --project command-line'),
  frida() {
    const command = 'vitest run --project frida'
    // A real Frida looks for an adb server, and is given the rig's.
    return process.env.FRIDA_MODULE ? (runInRig(command, 'the tests on a real Frida') ?? true) : run(command)
  },
  corpus() {
    if (existsSync(CORPUS)) return run('vitest run --project corpus')
    console.log(`There is no corpus of real devices' output at ${CORPUS}, so the parsers are not checked against one.`)
    return true
  },
  transport: () => runInRig('vitest run --project transport', 'the tests against real adb and adbd') ?? true,
  browser: () => runPlaywright('browser'),
  dsh() {
    using prepared = prepareDsh()
    return runPlaywright('dsh', prepared.env)
  },
  package: () => run('vitest run --project package'),
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)
const failed = names.filter((name) => {
  const check = CHECKS[name]
  console.log(check ? `\n=== ${name}` : `There is no check "${name}". There are: ${Object.keys(CHECKS).join(', ')}.`)
  return !check?.()
})

for (const what of skipped) console.log(`\nSkipped ${what}.`)
if (process.env.CI && skipped.length > 0) failed.push('skips, which CI does not allow')
const success = skipped.length > 0 ? 'What was not skipped has passed.' : `Passed: ${names.join(', ')}`
console.log(`\n${failed.length > 0 ? `Failed: ${failed.join(', ')}` : success}`)
process.exitCode = failed.length > 0 ? 1 : 0
