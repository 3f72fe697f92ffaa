import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { diskUsage } from './usage.ts'

export const storageRouter = router({
  usage: procedure.query(({ ctx }) => diskUsage(ctx.services)),
})
