import { existsSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import { showInvisible } from '@droiddeck/android'
import {
  type DeviceSummary,
  DroidDeckError,
  errorText,
  hostFileFailure,
  PATROL_SECTIONS,
  personAt,
  type SavedReport,
  type ServerSummary,
} from '@droiddeck/core'
import writeFileAtomic from 'write-file-atomic'
import { junitXml, type TestSuite } from './junit.ts'
import { configFrom, type SharedFlags } from './runtime.ts'
import { type CallTool, withTools } from './tool-session.ts'

interface PatrolFlags extends SharedFlags {
  package?: string
  serial?: string[]
  all?: boolean
  expect?: number
  junit?: string
}

/** These are this computer's trouble, and say nothing of a device. */
const CANNOT_RUN = ['ADB_NOT_FOUND', 'ADB_UNAVAILABLE']

const couldNotRun = (name: string, cause: unknown): TestSuite => ({
  name,
  seconds: 0,
  cases: [{ name: 'patrol', error: errorText(cause) }],
})

async function patrolOne(call: CallTool, serial: string | undefined, name: string | undefined): Promise<TestSuite> {
  const startedAt = performance.now()
  try {
    const report = (await call({
      name: 'adb_patrol_check',
      input: { serial, package: name },
      form: 'json',
    })) as SavedReport
    const { unreachable, findings } = report
    if (unreachable && CANNOT_RUN.includes(unreachable.code))
      throw new DroidDeckError(unreachable.code, unreachable.message)
    const checked = PATROL_SECTIONS.filter((section) => section in report).map((section) => {
      const failures = findings.filter((finding) => finding.section === section).map(({ message }) => message)
      return {
        name: section,
        failures,
        skipped: report[section] || failures[0] ? undefined : 'The device cannot be reached.',
      }
    })
    const cases = [...checked, ...report.skipped.map((skipped) => ({ name: skipped.split(':')[0] ?? '', skipped }))]
    const output = [
      ...report.skipped.map((line) => `Skipped. ${line}`),
      ...(report.perf?.comparison?.notes ?? []),
      `${report.since ? `Covers the time since ${report.since}. ` : ''}Saved in ${report.savedTo}`,
    ]
    return {
      name: report.serial ?? 'no device',
      seconds: (performance.now() - startedAt) / 1000,
      cases,
      output,
    }
  } catch (cause) {
    return couldNotRun(serial ?? 'patrol', cause)
  }
}

/** A device that has dropped off adb's list is missed only by its number. */
async function patrolAll(call: CallTool, flags: PatrolFlags, isDemo: boolean): Promise<TestSuite[]> {
  const listed = (await call({ name: 'adb_devices', input: {}, form: 'json' })) as {
    devices: DeviceSummary[]
    servers: ServerSummary[]
  }
  const isWanted = ({ simulated }: { simulated: boolean }): boolean => simulated === isDemo
  const [devices, expected] = [listed.devices.filter(isWanted), flags.expect ?? 1]
  const failures = [
    ...(devices.length < expected ? [`Devices expected: ${expected}. Found: ${devices.length}.`] : []),
    ...listed.servers
      .filter((server) => isWanted(server) && server.state !== 'up')
      .map(({ name, problem }) =>
        `The adb server ${name} is down, so its devices are missing. ${problem?.message ?? ''}`.trim(),
      ),
  ]
  const suites = await Promise.all(devices.map(({ serial }) => patrolOne(call, serial, flags.package)))
  const bench = { name: 'bench', seconds: 0, cases: [{ name: 'devices', failures }] }
  return failures[0] || flags.expect ? [...suites, bench] : suites
}

function exitCodeOf({ cases }: TestSuite): 0 | 1 | 2 {
  return cases.some(({ error }) => error) ? 2 : cases.some(({ failures }) => failures?.[0]) ? 1 : 0
}

function print(suite: TestSuite): void {
  const code = exitCodeOf(suite)
  const issues = suite.cases.flatMap(({ failures = [], error }) => (error ? [error] : failures))
  const lines = [
    `${showInvisible(suite.name)}: ${['ok', 'attention', 'could not run'][code]}`,
    ...issues.map((issue) => `  - ${showInvisible(issue)}`),
    ...(suite.output ?? []).map((line) => `  ${showInvisible(line)}`),
  ]
  ;(code === 2 ? console.error : console.log)(lines.join('\n'))
}

async function run(flags: PatrolFlags): Promise<TestSuite[]> {
  if (flags.expect !== undefined && !flags.all) throw new DroidDeckError('ARGS_INVALID', '--expect needs --all.')
  const config = await configFrom(flags)
  return withTools(config, { caller: personAt('terminal', process.cwd(), config.defaultSerial) }, (call) =>
    flags.all
      ? patrolAll(call, flags, config.demo)
      : Promise.all([...new Set(flags.serial ?? [undefined])].map((serial) => patrolOne(call, serial, flags.package))),
  )
}

export async function patrol(flags: PatrolFlags): Promise<void> {
  const { junit } = flags
  const onFile = (work: Promise<unknown>): Promise<unknown> =>
    work.catch((cause: unknown) => Promise.reject(hostFileFailure(junit ?? '', cause)))
  // Should this process be killed, last night's result must not stand for tonight's.
  if (junit) await onFile(rm(junit, { force: true }))
  // Windows refuses to make a drive's root, even though it is there.
  if (junit && !existsSync(dirname(junit))) await onFile(mkdir(dirname(junit), { recursive: true }))
  const suites = await run(flags).catch((cause: unknown) => [couldNotRun('patrol', cause)])
  suites.forEach(print)
  if (junit) await onFile(writeFileAtomic(junit, junitXml(suites)))
  process.exitCode = Math.max(...suites.map(exitCodeOf))
}

/** With arguments that commander has refused, last night's result must not stand for tonight's either. */
export async function leaveFailure(args: string[], cause: unknown): Promise<void> {
  const { junit } = parseArgs({ args, strict: false, options: { junit: { type: 'string' } } }).values
  if (typeof junit === 'string' && existsSync(junit))
    await writeFileAtomic(junit, junitXml([couldNotRun('patrol', cause)]))
}
