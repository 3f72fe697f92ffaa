import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { shellTool } from './shell-tool.ts'

const MAX_INPUT_CHARS = 1024 * 1024

const id = z.string()
const size = { rows: z.int().min(1).max(500), columns: z.int().min(2).max(1000) }

export const shellRouter = router({
  run: shellTool,

  terminals: procedure
    .input(z.strictObject({ device: z.string() }))
    .subscription(({ ctx: { services, signal }, input }) => {
      const device = services.devices.byId(input.device)
      const { terminals } = services.shell
      return terminals.changes.values(
        () => terminals.on(device).map(({ id, number, end }) => ({ id, number, end })),
        signal,
      )
    }),

  open: procedure
    .input(z.strictObject({ device: z.string(), ...size }))
    .mutation(async ({ ctx: { services, signal }, input: { device, ...wanted } }) => {
      const terminal = await services.shell.terminals.open(services.devices.byId(device), wanted, signal)
      return { id: terminal.id }
    }),

  read: procedure
    .input(z.strictObject({ id, offset: z.int().min(0).nullable() }))
    .query(({ ctx: { services, signal }, input }) =>
      services.shell.terminals.byId(input.id).read(input.offset, signal),
    ),

  write: procedure
    .input(z.strictObject({ id, data: z.string().max(MAX_INPUT_CHARS), encoding: z.enum(['utf8', 'latin1']), ...size }))
    .mutation(({ ctx, input }) => {
      const terminal = ctx.services.shell.terminals.byId(input.id)
      terminal.resize(input.rows, input.columns)
      return terminal.write(Buffer.from(input.data, input.encoding))
    }),

  resize: procedure
    .input(z.strictObject({ id, ...size }))
    .mutation(({ ctx, input }) => ctx.services.shell.terminals.byId(input.id).resize(input.rows, input.columns)),

  close: procedure
    .input(z.strictObject({ id }))
    .mutation(({ ctx, input }) => ctx.services.shell.terminals.remove(input.id)),
})
