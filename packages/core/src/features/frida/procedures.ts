import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { clip } from '../../kernel/text-form.ts'
import { procedure } from './feature.ts'
import { TEMPLATES } from './templates.ts'
import { closeInPanel, closeTool } from './tools/close-tool.ts'
import { eventText } from './tools/describe.ts'
import { enumerateTool, listDevicesTool } from './tools/discovery-tools.ts'
import { eventsTool, loadTool, rpcTool } from './tools/script-tools.ts'
import { attachTool, controlTool, handleParameter, spawnTool } from './tools/session-tools.ts'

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
  closeAny: closeInPanel,

  /** Every caller's sessions. */
  sessions: procedure.subscription(({ ctx: { services, caller, signal } }) => {
    const { handles } = services.frida
    const list = () =>
      handles.sessions
        .filter(({ isOpening }) => !isOpening)
        .map(({ id, owner, alias, target, pid, suspendedAs, ended, scripts }) => ({
          id,
          alias,
          target,
          pid,
          ended,
          owner: owner.name,
          isOwn: owner.id === caller.id,
          isSuspended: suspendedAs !== null,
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

  keptEvents: procedure.input(z.strictObject({ scriptId: handleParameter })).query(({ ctx, input }) => {
    const { handles, config } = ctx.services.frida
    return handles.script(input.scriptId).events.read(0, config.eventBufferSize)
  }),

  source: procedure
    .input(z.strictObject({ scriptId: handleParameter }))
    .query(({ ctx, input }) => ctx.services.frida.handles.script(input.scriptId).rawSource),
})
