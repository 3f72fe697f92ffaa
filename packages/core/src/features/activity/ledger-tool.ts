import { z } from 'zod'
import type { Call, Plan } from '../../kernel/calls/tool.ts'
import type { Operation } from '../../kernel/ledger/operation.ts'
import { counted, listText } from '../../kernel/text-form.ts'
import { packageParameter, userParameter } from '../apps/index.ts'
import {
  buildText,
  type KnownBuild,
  listBuilds,
  type Marked,
  planMarkGood,
  planRollback,
  type RolledBack,
} from '../builds/index.ts'
import type { Device } from '../devices/index.ts'
import { serialParameter } from '../devices/index.ts'
import type { ActivityServices } from './feature.ts'
import { maybeDeviceTool } from './feature.ts'

const SHOWN_BUILDS = 20

const parameters = z
  .strictObject({
    serial: serialParameter,
    command: z.enum(['list', 'record', 'mark-good', 'rollback']),
    package: packageParameter.optional().describe('With it, list gives its builds too.'),
    id: z
      .union(
        [z.int().min(1), z.string().regex(/^(\d{1,7}|[\da-f]{8,64})$/)],
        "expected an operation's id, or 8 or more characters of a build's",
      )
      .optional()
      .describe(
        'An operation, or a build. Default: the installed build for mark-good, the last known good for rollback.',
      ),
    to: z
      .string()
      .regex(/^[\da-f]{8,64}$/, "expected 8 or more characters of a build's id")
      .optional()
      .describe('For rollback: this very build. id undoes it if it is installed.'),
    note: z.string().trim().min(1).max(2000).optional().describe('For record, and kept with mark-good or rollback.'),
    allowDataLoss: z.boolean().optional().describe('For rollback: uninstall first if Android refuses the older build.'),
    limit: z.int().min(1).max(1000).default(50),
    user: userParameter,
  })
  .superRefine(({ command, package: name, id, to, note }, context) => {
    if (to && (command !== 'rollback' || id !== undefined)) context.addIssue('to is for rollback, in place of id')
    if (command === 'record' && !note) context.addIssue('record needs note')
    if (isAboutBuild(command) && !name && !to && id === undefined) context.addIssue(`${command} needs package or id`)
  })

type LedgerCall = Call<z.output<typeof parameters>, ActivityServices> & { device: Device | null }

interface Listed {
  command: 'list'
  operations: Operation[]
  /** Whether there are older ones. */
  truncated: boolean
  /** With a package and a device: that package's builds there, the newest first. */
  builds: KnownBuild[] | null
}

type LedgerResult = Listed | { command: 'record'; id: number } | Marked | RolledBack

function isAboutBuild(command: string): boolean {
  return command === 'mark-good' || command === 'rollback'
}

/** History can be read, and a note made, with the device gone. */
async function deviceIfAny({ services, input, caller }: LedgerCall, signal: AbortSignal): Promise<Device | null> {
  if (!input.serial && !input.package) return null
  return services.devices.resolve(input.serial, caller.defaultSerial, signal).catch(() => {
    signal.throwIfAborted()
    return null
  })
}

async function list(call: LedgerCall, signal: AbortSignal): Promise<Listed> {
  const { input, services } = call
  const device = await deviceIfAny(call, signal)
  const key = device && services.devices.historyKey(device)
  const whose = !input.serial
    ? { simulated: services.config.demo }
    : key === null
      ? { serial: input.serial }
      : { deviceKey: key }
  const found = services.ledger.list(
    {
      ...whose,
      effects: ['interact', 'change', 'note'],
      orRefused: true,
      package: input.package,
      id: input.id === undefined ? undefined : Number(input.id) || 0,
      limit: input.limit + 1,
    },
    call.caller,
  )
  const builds = device && key !== null && input.package ? await listBuilds(call, device, input.package, signal) : null
  return { command: 'list', operations: found.slice(0, input.limit), truncated: found.length > input.limit, builds }
}

async function record(call: LedgerCall, signal: AbortSignal): Promise<LedgerResult> {
  const { input, services, caller } = call
  const device = await deviceIfAny(call, signal)
  const id = services.ledger.record(
    {
      ...{
        caller,
        tool: 'adb_operation_ledger',
        effect: 'note',
        action: { name: 'note', summary: input.note ?? '' },
        package: input.package ?? null,
      },
      serial: device?.serial ?? input.serial ?? null,
      deviceKey: device && services.devices.historyKey(device),
      simulated: device?.simulated ?? services.config.demo,
    },
    { outcome: 'ok' },
  )
  await services.ledger.flushed()
  return { command: 'record', id }
}

function operationLine({ id, time, caller, serial, summary, approval, outcome, code, message }: Operation): string {
  const detail = message ?? code
  const why = approval === 'not-needed' ? '' : `, ${approval}`
  return `#${id} ${time.slice(0, 19)}Z ${caller}${serial ? ` on ${serial}` : ''}: ${String(summary).slice(0, 300)} [${outcome}${why}]${detail ? ` ${String(detail).slice(0, 300)}` : ''}`
}

function buildLine(build: KnownBuild): string {
  const marks = [
    build.current && 'current',
    build.good && 'good',
    build.rolledBack && 'rolled back',
    !build.kept && 'not kept',
  ]
  return [buildText(build), ...marks].filter(Boolean).join(', ')
}

function linesOf(result: LedgerResult): string[] {
  if (result.command === 'record') return [`Recorded as operation ${result.id}.`]
  if (result.command === 'mark-good') return [`Marked ${result.package} ${buildText(result.build)} as good.`]
  if (result.command === 'rollback') {
    const data = result.dataLost ? 'The app was uninstalled first, and its data is gone.' : 'Its data was kept.'
    return [
      `${result.package} is back at ${buildText({ ...result, id: result.build })}: ${result.reason}. ${result.replaced || result.dataLost ? data : ''}`.trim(),
    ]
  }
  const { operations, builds, truncated } = result
  const counts = [counted(operations.length, 'operation'), ...(builds ? [counted(builds.length, 'build')] : [])].join(
    ' and ',
  )
  const older = truncated ? ' There are older operations: raise limit.' : ''
  return [
    `${counts}, the newest first.${older}`,
    ...(builds ?? []).slice(0, SHOWN_BUILDS).map(buildLine),
    ...(builds?.[SHOWN_BUILDS] ? [`${builds.length - SHOWN_BUILDS} older builds are left out.`] : []),
    ...operations.map(operationLine),
  ]
}

export const ledgerTool = maybeDeviceTool(({ command }) => isAboutBuild(command), {
  name: 'adb_operation_ledger',
  description:
    'Lists what was done to devices and by whom, records a note, marks a build good, or rolls an app back to its ' +
    'last known good build: the newest earlier one marked good, else the previous one.',
  input: parameters,
  effect: ({ command }) => (isAboutBuild(command) ? 'change' : 'read'),
  summary: ({ command, package: name, id, to }) =>
    ({
      list: 'List operations',
      record: 'Record a note',
      'mark-good': `Mark ${name ?? id} as good`,
      rollback: `Roll ${name ?? id ?? to} back`,
    })[command],
  async plan(call): Promise<Plan<LedgerResult>> {
    const { device, input } = call
    if (!device) return { run: ({ signal }) => (input.command === 'list' ? list : record)(call, signal) }
    const plan: Plan<LedgerResult> = await (input.command === 'rollback' ? planRollback : planMarkGood)({
      ...call,
      device,
    })
    return input.note
      ? {
          ...plan,
          action: {
            name: input.command,
            ...plan.action,
            summary: `${plan.action?.summary ?? plan.summary}. Note: ${input.note}`,
          },
        }
      : plan
  },
  text(result, context) {
    const [conclusion = '', ...rows] = linesOf(result)
    return listText(conclusion, rows, context)
  },
})
