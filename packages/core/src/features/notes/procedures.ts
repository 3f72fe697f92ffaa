import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { logOwner } from '../logs/index.ts'
import { annotateTool } from './annotate-tool.ts'
import { procedure } from './feature.ts'

export const notesRouter = router({
  annotate: annotateTool,

  /** The notes whose rows the device's log still has. */
  onRows: procedure.input(z.object({ device: z.string() })).query(async ({ ctx: { services, signal }, input }) => {
    const { deviceKey } = await logOwner(services, input.device)
    const notes = deviceKey === null ? [] : services.notes.between(deviceKey)
    const cursors = await services.notes.cursorsIn(services.logs.sourceById(input.device), notes, signal)
    return notes.flatMap(({ id, note, caller }, index) => {
      const cursor = cursors[index]
      return cursor ? { id, note, caller, cursor } : []
    })
  }),

  onIssue: procedure
    .input(z.strictObject({ issue: z.string() }))
    .query(({ ctx, input }) => ctx.services.notes.onIssue(input.issue)),

  remove: procedure
    .input(z.strictObject({ id: z.int() }))
    .mutation(({ ctx, input }) => ctx.services.notes.remove(input.id)),
})
