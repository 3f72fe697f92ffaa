import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import type { Store } from '../../kernel/store/store.ts'
import { packageParameter } from '../apps/index.ts'
import { Bench } from './bench.ts'
import { procedure } from './feature.ts'
import { overview } from './overview.ts'
import { changesBetween } from './report/changes.ts'
import { reportMarkdown } from './report/describe.ts'
import { withDetails } from './report/findings.ts'
import type { DeviceName, HealthService } from './service.ts'
import { patrolTool, reportTool } from './tools.ts'

const benchOf = ({ store, health }: { store: Store; health: HealthService }): Bench => new Bench(store, health)

export const healthRouter = router({
  report: reportTool,
  patrol: patrolTool,

  devices: procedure.query(({ ctx: { services } }) => {
    const expected = benchOf(services).devices
    const isExpected = ({ deviceKey, serial }: DeviceName): boolean =>
      expected.some((one) => (one.deviceKey === null ? one.serial === serial : one.deviceKey === deviceKey))
    return overview(services.devices, services.health, services.store).map((device) => ({
      ...device,
      standing: services.health.standing(device),
      isMissing: device.state === 'disconnected' && isExpected(device),
    }))
  }),

  /** Ends a patrol of all devices, whose reports these are. */
  finishPatrol: procedure
    .input(z.strictObject({ reportIds: z.array(z.int()), package: packageParameter.nullable() }))
    .mutation(async ({ ctx: { services }, input }) => {
      const { devices, servers } = services.devices.overview()
      const listed = { devices: devices.filter(({ state }) => state !== 'disconnected'), servers }
      await benchOf(services).finishPatrol({ ...input, listed })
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

  /** What changed from the earlier of two reports to the later. */
  changes: procedure.input(z.tuple([z.int(), z.int()])).query(async ({ ctx: { services }, input }) => {
    const { health } = services
    return changesBetween(await health.read(Math.min(...input)), await health.read(Math.max(...input)))
  }),
})
