// Every check, two at a time. Names on the command line choose among them.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { findOrFetchChromium } from '../e2e/machine/chromium.ts'
import { CORPUS } from '../e2e/machine/corpus.ts'
import { prepareDsh } from '../e2e/machine/dsh.ts'
import { prepareRig, rigRun } from '../e2e/machine/rig.ts'

/** Most checks spend half their time waiting. More lanes than this slow each other's tests into their timeouts. */
const LANES = Math.min(2, availableParallelism())

/** Runs a command line, and says whether it passed. */
type Run = (command: string, env?: NodeJS.ProcessEnv) => Promise<boolean>

const skipped: string[] = []
let rig: ReturnType<typeof prepareRig> | undefined

/** null where the rig cannot run. Each use has namespaces of its own. */
async function runInRig(run: Run, command: string, what: string, env: NodeJS.ProcessEnv = {}): Promise<boolean | null> {
  rig ??= prepareRig()
  if ('env' in rig) return run(`"$RIG_RUN" ${command}`, { ...rig.env, ...env, RIG_RUN: rigRun })
  skipped.push(`${what}, because the rig cannot run here: ${rig.unavailable}`)
  return null
}

async function runPlaywright(run: Run, project: string, more: NodeJS.ProcessEnv = {}): Promise<boolean> {
  const command = `playwright test --project ${project} --output test-results/${project}`
  const env = { CHROMIUM_PATH: findOrFetchChromium(), ...more }
  return (await runInRig(run, command, `the ${project} tests against real adbd`, env)) ?? run(command, env)
}

/** The quick ones first, and then the longest first, so that the lanes end together. */
const CHECKS: Record<string, (run: Run) => Promise<boolean>> = {
  lint: (run) => run('biome check --error-on-warnings && node scripts/lint-python.ts'),
  types: (run) => run('tsc -p . && tsc -p apps/panel && tsc -p packages/frida/templates'),
  imports: (run) => run('node scripts/check-imports.ts'),
  unused: (run) => run('knip --no-progress'),
  manifest: (run) => run('publint --strict --pack npm'),
  docs: (run) => run('node scripts/tool-docs.ts --check'),
  browser: (run) => runPlaywright(run, 'browser'),
  unit: (run) => run('vitest run --project unit --project command-line'),
  transport: async (run) =>
    (await runInRig(run, 'vitest run --project transport', 'the tests against real adb and adbd')) ?? true,
  async dsh(run) {
    using prepared = await prepareDsh()
    return await runPlaywright(run, 'dsh', prepared.env)
  },
  async frida(run) {
    const command = 'vitest run --project frida'
    // A real Frida looks for an adb server, and is given the rig's.
    return process.env.FRIDA_MODULE
      ? ((await runInRig(run, command, 'the tests on a real Frida')) ?? true)
      : run(command)
  },
  package: (run) => run('vitest run --project package'),
  async soak(run) {
    const env = { CHROMIUM_PATH: findOrFetchChromium() }
    return (await runInRig(run, 'node e2e/soak/main.ts --minutes 0.75', 'the short soak', env)) ?? true
  },
  async corpus(run) {
    if (existsSync(CORPUS)) return run('vitest run --project corpus')
    console.log(`There is no corpus of real devices' output at ${CORPUS}, so the parsers are not checked against one.`)
    return true
  },
}

/** Beside other checks, its output is held back until it has ended, so that theirs is not mixed into it. */
async function check(name: string, isAlone: boolean): Promise<boolean> {
  const [startedAt, output] = [performance.now(), [] as Buffer[]]
  const run: Run = async (command, env) => {
    const stdio = isAlone ? 'inherit' : 'pipe'
    const child = spawn(command, { shell: true, stdio: ['ignore', stdio, stdio], env: { ...process.env, ...env } })
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk: Buffer) => output.push(chunk))
    return (await once(child, 'close'))[0] === 0
  }
  console.log(`... ${name}`)
  const hasPassed = await CHECKS[name]?.(run).catch((error: unknown) => console.error(error))
  const seconds = Math.round((performance.now() - startedAt) / 1000)
  console.log(`${Buffer.concat(output)}=== ${name} ${hasPassed ? 'passed' : 'FAILED'} in ${seconds} s\n`)
  return hasPassed === true
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)
const unknown = names.find((name) => !Object.hasOwn(CHECKS, name))
if (unknown) {
  console.error(`There is no check "${unknown}". There are: ${Object.keys(CHECKS).join(', ')}.`)
  process.exit(1)
}

const [waiting, failed] = [names.values(), [] as string[]]
const runLane = async (): Promise<void> => {
  for (const name of waiting) if (!(await check(name, names.length === 1))) failed.push(name)
}
await Promise.all(Array.from({ length: LANES }, runLane))

for (const what of skipped) console.log(`Skipped ${what}.`)
if (process.env.CI && skipped.length > 0) failed.push('skips, which CI does not allow')
const success = skipped.length > 0 ? 'What was not skipped has passed.' : `Passed: ${names.join(', ')}`
console.log(failed.length > 0 ? `Failed: ${failed.join(', ')}` : success)
process.exitCode = failed.length > 0 ? 1 : 0
