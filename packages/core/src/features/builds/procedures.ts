import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { packageParameter } from '../apps/index.ts'
import { procedure } from './feature.ts'
import { unmarkGood } from './history/good-marks.ts'
import { installTool } from './install/install-tool.ts'
import { buildsOnDevice } from './on-device.ts'

export const buildsRouter = router({
  install: installTool,

  history: procedure
    .input(z.strictObject({ device: z.string(), package: packageParameter }))
    .query(({ ctx, input }) => buildsOnDevice(ctx, ctx.services.devices.byId(input.device), input.package, ctx.signal)),

  unmark: unmarkGood,
})
