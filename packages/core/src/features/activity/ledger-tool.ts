import { verbatim } from '@droiddeck/messages'
import { z } from 'zod'
import type { Call, Plan } from '../../kernel/calls/tool.ts'
import { addIssue, refusedWith } from '../../kernel/input/schema-message.ts'
import type { Action, OperationFilter } from '../../kernel/ledger/operation.ts'
import { packageParameter, userParameter } from '../apps/index.ts'
import { listBuilds, planMarkGood, planRollback } from '../builds/index.ts'
import { type Device, serialParameter } from '../devices/index.ts'
import { type ActivityServices, maybeDeviceTool } from './feature.ts'
import { type LedgerResult, type Listed, ledgerText } from './ledger-text.ts'
import { messages } from './messages.ts'

const parameters = z
  .strictObject({
    serial: serialParameter,
    command: z.enum(['list', 'record', 'mark-good', 'rollback']),
    package: packageParameter.optional().describe('With it, list gives its builds too.'),
    id: z
      .union([z.int().min(1), z.string().regex(/^(\d{1,7}|[\da-f]{8,64})$/)], refusedWith(messages.notAnId()))
      .optional()
      .describe(
        'An operation, or a build. Default: the installed build for mark-good, the last known good for rollback.',
      ),
    to: z
      .string()
      .regex(/^[\da-f]{8,64}$/, refusedWith(messages.notABuildId()))
      .optional()
      .describe('For rollback: this very build. id undoes it if it is installed.'),
    note: z.string().trim().min(1).max(2000).optional().describe('For record, and kept with mark-good or rollback.'),
    allowDataLoss: z.boolean().optional().describe('For rollback: uninstall first if Android refuses the older build.'),
    limit: z.int().min(1).max(1000).default(50),
    user: userParameter,
  })
  .superRefine(({ command, package: name, id, to, note }, context) => {
    if (to && (command !== 'rollback' || id !== undefined)) addIssue(context, messages.toOnlyForRollback())
    if (command === 'record' && !note) addIssue(context, messages.recordNeedsNote())
    if (isAboutBuild(command) && !name && !to && id === undefined)
      addIssue(context, messages.needsPackageOrId({ command }))
  })

type LedgerCall = Call<z.output<typeof parameters>, ActivityServices> & { device: Device | null }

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

/** Without a serial, all devices of the kind that this process works with. */
function deviceFilter({ input, services }: LedgerCall, deviceKey: number | null): Partial<OperationFilter> {
  if (!input.serial) return { simulated: services.config.demo }
  return deviceKey === null ? { serial: input.serial } : { deviceKey }
}

async function list(call: LedgerCall, signal: AbortSignal): Promise<Listed> {
  const { input, services } = call
  const device = await deviceIfAny(call, signal)
  const key = device && services.devices.historyKey(device)
  const found = services.ledger.list(
    {
      ...deviceFilter(call, key),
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
      caller,
      tool: 'adb_operation_ledger',
      effect: 'note',
      action: { name: 'note', summary: verbatim(input.note ?? '') },
      package: input.package ?? null,
      serial: device?.serial ?? input.serial ?? null,
      deviceKey: device && services.devices.historyKey(device),
      simulated: device?.simulated ?? services.config.demo,
    },
    { outcome: 'ok' },
  )
  await services.ledger.flushed()
  return { command: 'record', id }
}

/** For a call that ends before it has a plan, which would name the build. */
function actionOf({ command, package: name, id, to }: z.output<typeof parameters>): Action {
  const target = String(name ?? id ?? to)
  const summaries = {
    list: messages.list(),
    record: messages.record(),
    'mark-good': messages.markGood({ target }),
    rollback: messages.rollBack({ target }),
  }
  return { name: command, params: { package: name, id, to }, summary: summaries[command] }
}

async function planForBuild(call: LedgerCall & { device: Device }): Promise<Plan<LedgerResult>> {
  const { command, note } = call.input
  const plan: Plan<LedgerResult> = await (command === 'rollback' ? planRollback(call) : planMarkGood(call))
  const { action } = plan
  if (!note || !action) return plan
  return { ...plan, action: { ...action, summary: messages.withNote({ summary: action.summary, note }) } }
}

export const ledgerTool = maybeDeviceTool(({ command }) => isAboutBuild(command), {
  name: 'adb_operation_ledger',
  description:
    'Lists what was done to devices and by whom, records a note, marks a build good, or rolls an app back to its ' +
    'last known good build: the newest earlier one marked good, else the previous one.',
  input: parameters,
  effect: ({ command }) => (isAboutBuild(command) ? 'change' : 'read'),
  action: actionOf,
  plan(call): Plan<LedgerResult> | Promise<Plan<LedgerResult>> {
    const { device, input } = call
    if (device) return planForBuild({ ...call, device })
    return { run: ({ signal }) => (input.command === 'list' ? list(call, signal) : record(call, signal)) }
  },
  text: ledgerText,
})
