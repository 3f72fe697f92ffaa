import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { clip } from '../../kernel/text-form.ts'
import { eventText } from './describe.ts'
import { enumerateTool, listDevicesTool } from './discovery-tools.ts'
import { procedure } from './feature.ts'
import { eventsTool, loadTool, rpcTool } from './script-tools.ts'
import { attachTool, closeOnRecord, closeTool, controlTool, handleParameter, spawnTool } from './session-tools.ts'
import { TEMPLATES } from './templates.ts'

const SHOWN_EVENTS = 200
const SHOWN_CHARS = 2000
const BATCH_MS = 150

export const fridaRouter = router({
  listDevices: listDevicesTool,
  enumerate: enumerateTool,
  attach: attachTool,
  spawn: spawnTool,
  load: loadTool,
  rpc: rpcTool,
  events: eventsTool,
  control: controlTool,
  close: closeTool,

  /** Every caller's. */
  sessions: procedure.subscription(({ ctx: { services, caller, signal } }) => {
    const { handles } = services.frida
    const list = () =>
      handles.sessions
        .filter(({ isOpening }) => !isOpening)
        .map(({ id, owner, alias, target, pid, suspendedAs, ended, scripts }) => ({
          ...{
            id,
            alias,
            target,
            pid,
            ended,
            owner: owner.name,
            isOwn: owner.id === caller.id,
            isSuspended: suspendedAs !== null,
          },
          scripts: scripts.map(({ id, template, label, ended }) => ({
            id,
            template,
            label,
            ended,
            isPaged: template !== null && TEMPLATES[template].isPaged,
          })),
        }))
    return handles.changes.values(list, signal)
  }),

  /** The latest events of any caller's script. Its cost does not depend on their rate. */
  tail: procedure.input(z.strictObject({ scriptId: handleParameter })).subscription(async function* ({ ctx, input }) {
    const { handles } = ctx.services.frida
    const { events: ring, template } = handles.script(input.scriptId)
    for (;;) {
      const { total } = ring
      const { events } = ring.read(Math.max(0, total - SHOWN_EVENTS), SHOWN_EVENTS)
      const shown = events.map((event) => {
        const isUnhooked = template !== null && Object(event.payload).type === 'hook-failed'
        const tone = isUnhooked ? 'error' : event.type === 'log' ? event.level : event.type
        return { seq: event.seq, time: event.time, tone, text: clip(eventText(event), SHOWN_CHARS) }
      })
      yield { total, droppedCount: ring.read(0, 0).droppedCount, events: shown }
      await handles.activity.until(() => ring.total !== total, ctx.signal)
      await sleep(BATCH_MS, null, { signal: ctx.signal })
    }
  }),

  keptEvents: procedure.input(z.strictObject({ scriptId: handleParameter })).query(
    ({
      ctx: {
        services: { frida },
      },
      input,
    }) => frida.handles.script(input.scriptId).events.read(0, frida.config.eventBufferSize),
  ),

  source: procedure
    .input(z.strictObject({ scriptId: handleParameter }))
    .query(({ ctx, input }) => ctx.services.frida.handles.script(input.scriptId).written),

  /** Any caller's session or script. It stays, with its events and why it ended, until it is closed again. */
  closeAny: procedure.input(z.strictObject({ id: handleParameter })).mutation(({ ctx, input }) => {
    const { handles } = ctx.services.frida
    const handle = handles.find(input.id)
    if (handle?.ended) handles.forget(handle)
    return handle ? closeOnRecord(ctx, handle, 'A person closed it in the panel.') : true
  }),
})
