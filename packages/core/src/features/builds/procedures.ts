import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { packageParameter } from '../apps/index.ts'
import { procedure } from './feature.ts'
import { installTool } from './install-tool.ts'
import { buildsOnDevice, requireKey } from './on-device.ts'

const ofPackage = z.strictObject({ device: z.string(), package: packageParameter })

export const buildsRouter = router({
  install: installTool,

  history: procedure
    .input(ofPackage)
    .query(({ ctx, input }) => buildsOnDevice(ctx, ctx.services.devices.byId(input.device), input.package, ctx.signal)),

  /** For a mark that was a mistake. */
  unmark: procedure.input(ofPackage.extend({ id: z.string() })).mutation(({ ctx, input }) => {
    const { devices, builds, ledger } = ctx.services
    const device = devices.byId(input.device)
    const deviceKey = requireKey(ctx, device)
    const summary = `Take the good mark off ${input.package} build ${input.id.slice(0, 12)}`
    const { serial, simulated } = device
    builds.history.setGood(deviceKey, input.id, false)
    ledger.record(
      {
        caller: ctx.caller,
        tool: 'adb_operation_ledger',
        effect: 'change',
        action: { name: 'unmark-good', summary },
        package: input.package,
        serial,
        deviceKey,
        simulated,
      },
      { outcome: 'ok' },
    )
  }),
})
