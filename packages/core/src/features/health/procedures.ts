import { z } from 'zod'
import type { KernelServices } from '../../kernel/calls/context.ts'
import { router } from '../../kernel/calls/trpc.ts'
import { packageParameter } from '../apps/index.ts'
import { Bench } from './bench.ts'
import { changesBetween } from './changes.ts'
import { reportMarkdown } from './describe.ts'
import type { HealthServices } from './feature.ts'
import { procedure } from './feature.ts'
import { withDetails } from './findings.ts'
import type { DeviceName, ListedReport } from './service.ts'
import { patrolTool, reportTool } from './tools.ts'

interface DeviceHealth extends DeviceName {
  /** null for one that adb has not listed since this process started. */
  id: string | null
  model: string | null
  state: string
  latest: ListedReport | null
}

/** The devices that adb knows, and those that have reports and are gone. */
function overview({ devices, health, store }: KernelServices & HealthServices): DeviceHealth[] {
  const known = devices.overview().devices.map(({ id, serial, simulated, model, state }): DeviceHealth => {
    const name = { deviceKey: store.exists ? devices.historyKey(devices.byId(id)) : null, serial, simulated }
    return { ...name, id, model, state, latest: health.list(name, 1)[0] ?? null }
  })
  const gone: DeviceHealth[] = []
  for (const latest of health.latest()) {
    const { serial, simulated } = latest
    const isSame = (other: DeviceName): boolean =>
      other.deviceKey !== null && latest.deviceKey !== null
        ? other.deviceKey === latest.deviceKey
        : other.serial === serial && other.simulated === simulated
    const same = [...known, ...gone].find(isSame)
    if (!same)
      gone.push({
        deviceKey: latest.deviceKey,
        serial,
        simulated,
        id: null,
        model: null,
        state: 'disconnected',
        latest,
      })
    else {
      // A device that does not answer has no key now, and had one then.
      same.deviceKey ??= latest.deviceKey
      if (latest.id > (same.latest?.id ?? 0)) same.latest = latest
    }
  }
  return [...known, ...gone]
}

const benchOf = ({ store, health }: KernelServices & HealthServices): Bench => new Bench(store, health)

export const healthRouter = router({
  report: reportTool,
  patrol: patrolTool,

  devices: procedure.query(({ ctx: { services } }) => {
    const expected = benchOf(services).devices
    const isExpected = ({ deviceKey, serial }: DeviceName): boolean =>
      expected.some((one) => (one.deviceKey === null ? one.serial === serial : one.deviceKey === deviceKey))
    return overview(services).map((device) => ({
      ...device,
      standing: services.health.standing(device),
      isMissing: device.state === 'disconnected' && isExpected(device),
    }))
  }),

  /** Ends a patrol of all devices, whose reports these are. */
  callRoll: procedure
    .input(z.strictObject({ reportIds: z.array(z.int()), package: packageParameter.nullable() }))
    .mutation(async ({ ctx: { services }, input }) => {
      const { devices, servers } = services.devices.overview()
      const listed = { devices: devices.filter(({ state }) => state !== 'disconnected'), servers }
      await benchOf(services).callRoll({ ...input, listed })
    }),

  retire: procedure
    .input(z.strictObject({ serial: z.string() }))
    .mutation(({ ctx, input }) => benchOf(ctx.services).retire([input.serial])),

  reports: procedure
    .input(
      z.object({ deviceKey: z.int().nullable(), serial: z.string().nullable(), simulated: z.boolean(), upTo: z.int() }),
    )
    .query(({ ctx, input }) => ctx.services.health.list(input).filter(({ id }) => id <= input.upTo)),

  read: procedure.input(z.strictObject({ id: z.int() })).query(async ({ ctx, input }) => {
    const report = await ctx.services.health.read(input.id)
    return { ...report, findings: report.findings.map((finding) => withDetails(report, finding)) }
  }),

  markdown: procedure
    .input(z.strictObject({ id: z.int() }))
    .query(async ({ ctx, input }) => reportMarkdown(await ctx.services.health.read(input.id))),

  /** From the earlier of the two to the later. */
  changes: procedure.input(z.tuple([z.int(), z.int()])).query(async ({ ctx: { services }, input }) => {
    const { health } = services
    return changesBetween(await health.read(Math.min(...input)), await health.read(Math.max(...input)))
  }),
})
