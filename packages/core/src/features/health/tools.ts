import { withDeadline } from '@droiddeck/adb'
import { z } from 'zod'
import { toDroidDeckError } from '../../kernel/error.ts'
import { deviceTool, serialParameter, tool } from '../../kernel/tool.ts'
import type { Context } from '../../kernel/trpc.ts'
import { NO_DEADLINE_MS } from '../../kernel/work.ts'
import { packageParameter } from '../apps/service.ts'
import type { Device } from '../devices/service.ts'
import { thresholdParameter } from '../profiler/service.ts'
import { reportText } from './describe.ts'
import { type Examination, examine, unreachable, type Wish } from './examine.ts'
import { PATROL_SECTIONS, REPORT_SECTIONS } from './report.ts'

const TAIL = 10
/** Each section has a deadline of its own, which makes an issue of it. The call's must not come first. */
const deadlineMs = (): number => NO_DEADLINE_MS

export const reportTool = deviceTool({
  name: 'adb_device_report',
  description:
    "Checks a device now: identity, largest processes, the last day's crashes, warnings by tag, storage, battery, reboots and blocking dialogs. Saves the report.",
  input: z.strictObject({
    serial: serialParameter,
    include: z.array(z.enum(REPORT_SECTIONS)).min(1).optional().describe('Default: all.'),
    tail: z.int().min(1).max(2000).default(TAIL).describe('How many processes and tags to list.'),
  }),
  effect: 'read',
  summary: () => "Report on the device's health",
  deadlineMs,
  plan: ({ device, input: { include, tail }, services }) => ({
    async run({ signal }) {
      const sections = REPORT_SECTIONS.filter((name) => include?.includes(name) ?? true)
      const wish = { kind: 'report', round: null, sections, package: null, tail, thresholdPercent: null } as const
      const saved = await services.health.save(await examine(services, device, wish, signal))
      return { ...saved, health: { verdict: saved.verdict, issues: saved.issues } }
    },
  }),
  text: reportText,
})

/** Several devices are the caller's mistake. Anything else that keeps the device away is what a patrol is for. */
async function patrol(
  { services, caller }: Context,
  serial: string | undefined,
  wish: Wish,
  signal: AbortSignal,
): Promise<Examination & { device: Device | null }> {
  const { devices, config } = services
  const deadline = { milliseconds: config.timeoutMs, message: 'adb did not answer.', signals: [signal] }
  let device: Device
  try {
    device = await withDeadline(deadline, (limited) => devices.resolve(serial, caller.defaultSerial, limited))
  } catch (cause) {
    if (signal.aborted || toDroidDeckError(cause).code === 'MULTIPLE_DEVICES') throw cause
    const place = { serial: serial ?? caller.defaultSerial, simulated: config.demo }
    return { ...unreachable(wish, place, null, cause), device: null }
  }
  return { ...(await examine(services, device, wish, signal)), device }
}

export const patrolTool = tool({
  name: 'adb_patrol_check',
  description:
    'An unattended check of a device since its last patrol: crashes, reboots, dialogs, storage, heat, and an app against its baseline. What cannot be checked is an issue.',
  input: z.strictObject({
    serial: serialParameter,
    package: packageParameter.optional().describe('The app to measure. Crashes of all apps count.'),
    compareToLast: z.boolean().default(true).describe("Compare with the app's latest baseline."),
    thresholdPercent: thresholdParameter,
  }),
  effect: 'read',
  summary: ({ package: name }) => `Patrol the device${name ? ` and ${name}` : ''}`,
  deadlineMs,
  plan({ input: { serial, package: name = null, compareToLast, thresholdPercent }, ...context }) {
    const sections = PATROL_SECTIONS.filter((section) => section !== 'perf' || name !== null)
    const wish: Wish = {
      kind: 'patrol',
      // A look by an agent, or from the panel, must not take a night's crashes away from cron's patrol.
      round: `${context.caller.kind === 'agent' ? 'agent' : context.caller.id} ${name ?? ''}`,
      sections,
      package: name,
      tail: TAIL,
      thresholdPercent: compareToLast ? thresholdPercent : null,
    }
    let reached: Device | null = null
    return {
      package: name ?? undefined,
      async run({ signal }) {
        const examination = await patrol(context, serial, wish, signal)
        reached = examination.device
        return context.services.health.save(examination)
      },
      reached: () => reached,
    }
  },
  text: reportText,
})
