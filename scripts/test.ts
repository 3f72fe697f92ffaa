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

type Outcome = 'passed' | 'FAILED' | 'skipped'
type Run = (command: string, env?: NodeJS.ProcessEnv) => Promise<Outcome>

/** What did not run, and why. CI needs the rig, but the corpus is no part of the project. */
const skips: { what: string; isAllowedInCi: boolean }[] = []
let rig: ReturnType<typeof prepareRig> | undefined

/** Each use has namespaces of its own. */
async function runInRig(run: Run, command: string, what: string, env: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  rig ??= prepareRig()
  if ('env' in rig) return run(`"$RIG_RUN" ${command}`, { ...rig.env, ...env, RIG_RUN: rigRun })
  skips.push({ what: `${what}, because the rig cannot run here: ${rig.unavailable}`, isAllowedInCi: false })
  return 'skipped'
}

async function runPlaywright(run: Run, project: string, more: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  const command = `playwright test --project ${project} --output test-results/${project}`
  const env = { CHROMIUM_PATH: findOrFetchChromium(), ...more }
  const outcome = await runInRig(run, command, `the ${project} tests against real adbd`, env)
  return outcome === 'skipped' ? run(command, env) : outcome
}

/** The quick ones first, and then the longest first, so that the lanes end together. */
const CHECKS: Record<string, (run: Run) => Promise<Outcome>> = {
  lint: (run) => run('biome check --error-on-warnings && node scripts/lint-python.ts'),
  types: (run) => run('tsc -p . && tsc -p apps/panel && tsc -p packages/frida/templates'),
  imports: (run) => run('node scripts/check-imports.ts'),
  unused: (run) => run('knip --no-progress'),
  manifest: (run) => run('publint --strict --pack npm'),
  docs: (run) => run('node scripts/tool-docs.ts --check'),
  browser: (run) => runPlaywright(run, 'browser'),
  unit: (run) => run('vitest run --project unit --project command-line'),
  transport: (run) => runInRig(run, 'vitest run --project transport', 'the tests against real adb and adbd'),
  async dsh(run) {
    using prepared = await prepareDsh()
    return await runPlaywright(run, 'dsh', prepared.env)
  },
  frida(run) {
    const command = 'vitest run --project frida'
    // A real Frida looks for an adb server, and is given the rig's.
    return process.env.FRIDA_MODULE ? runInRig(run, command, 'the tests on a real Frida') : run(command)
  },
  // Its zstd reads a damaged frame without an error, where Node 24 throws.
  'oldest-node': (run) =>
    run('e2e/node_modules/node-oldest/bin/node node_modules/vitest/vitest.mjs run --project unit logs/history/'),
  package: (run) => run('vitest run --project package'),
  soak(run) {
    const env = { CHROMIUM_PATH: findOrFetchChromium() }
    return runInRig(run, 'node e2e/soak/main.ts --minutes 0.75', 'the short soak', env)
  },
  async corpus(run) {
    if (existsSync(CORPUS)) return run('vitest run --project corpus')
    skips.push({
      what: `the parsers' check on real devices' output, because ${CORPUS} is missing`,
      isAllowedInCi: true,
    })
    return 'skipped'
  },
}

/** Beside other checks, its output is held back until it has ended, so that theirs is not mixed into it. */
async function check(name: string, isAlone: boolean): Promise<Outcome> {
  const startedAt = performance.now()
  const output: Buffer[] = []
  const run: Run = async (command, env) => {
    const stdio = isAlone ? 'inherit' : 'pipe'
    const child = spawn(command, { shell: true, stdio: ['ignore', stdio, stdio], env: { ...process.env, ...env } })
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk: Buffer) => output.push(chunk))
    return (await once(child, 'close'))[0] === 0 ? 'passed' : 'FAILED'
  }
  console.log(`... ${name}`)
  let outcome: Outcome = 'FAILED'
  try {
    outcome = (await CHECKS[name]?.(run)) ?? 'FAILED'
  } catch (error) {
    console.error(error)
  }
  const seconds = Math.round((performance.now() - startedAt) / 1000)
  console.log(`${Buffer.concat(output)}=== ${name} ${outcome} in ${seconds} s\n`)
  return outcome
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)
const unknown = names.find((name) => !Object.hasOwn(CHECKS, name))
if (unknown) {
  console.error(`There is no check "${unknown}". There are: ${Object.keys(CHECKS).join(', ')}.`)
  process.exit(1)
}

const waiting = names.values()
const ended: Record<Outcome, string[]> = { passed: [], FAILED: [], skipped: [] }
const runLane = async (): Promise<void> => {
  for (const name of waiting) {
    const outcome = await check(name, names.length === 1)
    ended[outcome].push(name)
  }
}
await Promise.all(Array.from({ length: LANES }, runLane))

if (process.env.CI && skips.some(({ isAllowedInCi }) => !isAllowedInCi))
  ended.FAILED.push('skips that CI does not allow')
if (ended.passed.length > 0) console.log(`Passed: ${ended.passed.join(', ')}`)
for (const { what } of skips) console.log(`Skipped ${what}.`)
if (ended.FAILED.length > 0) console.log(`Failed: ${ended.FAILED.join(', ')}`)
process.exitCode = ended.FAILED.length > 0 ? 1 : 0
