import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { hostPathParameter } from '../../kernel/policy/host-files.ts'
import { procedure } from './feature.ts'
import { inspectTool } from './inspect-tool.ts'
import { messages } from './messages.ts'

export const savedRouter = router({
  inspect: inspectTool,

  all: procedure.subscription(({ ctx: { services, signal } }) =>
    services.saved.changes.values(() => services.saved.all, signal),
  ),

  /** `path` is where the browser has uploaded it. The reading stops when that transfer is ended. */
  open: procedure
    .input(z.strictObject({ path: hostPathParameter, name: z.string().min(1).max(500) }))
    .mutation(({ ctx, input }) => {
      const { files, calls, saved } = ctx.services
      const ended = files.endOf(input.path)
      if (!ended) throw new DroidDeckError('HANDLE_NOT_FOUND', messages.transferEnded())
      return calls.during(ctx, AbortSignal.any([ctx.signal, ended]), ({ controller }) =>
        saved.open(input.path, input.name, controller.signal),
      )
    }),

  close: procedure
    .input(z.strictObject({ id: z.string() }))
    .mutation(({ ctx, input }) => ctx.services.saved.close(input.id)),
})
