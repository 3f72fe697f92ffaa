import type { Message } from '@droiddeck/messages'
import { z } from 'zod'
import type { Caller } from '../../../kernel/calls/caller.ts'
import { NO_DEVICE, runUnlisted, type UnlistedCall, unlistedProcedure } from '../../../kernel/calls/procedures.ts'
import { refusedWith } from '../../../kernel/input/schema-message.ts'
import type { Action } from '../../../kernel/ledger/operation.ts'
import { type FridaServices, fridaFeature, tool } from '../feature.ts'
import { messages } from '../messages.ts'
import { type Script, type Session, sessionOf } from '../sessions/handles.ts'
import { handleParameter, locationOf, paramsOf } from './session-tools.ts'
import { FRIDA_RULES } from './tool-rules.ts'

const handleInput = z.strictObject({ id: handleParameter })

const killsProcess = (handle: Session | Script): boolean => 'scripts' in handle && handle.suspendedAs !== null

/** Closing one's own handle is no change, unless that kills a process that was never resumed. */
function isChange(handle: Session | Script | null, caller: Caller): boolean {
  return handle?.ended === null && (killsProcess(handle) || sessionOf(handle).owner.id !== caller.id)
}

function changeAction(handle: Session | Script): Action {
  const session = sessionOf(handle)
  const summaryOf = killsProcess(handle) ? messages.closeKilling : messages.closeIn
  const summary = summaryOf({ id: handle.id, owner: session.owner.name, ...locationOf(session) })
  return { name: 'close', params: paramsOf(session), summary }
}

/** Closes any caller's handle without asking, and gives whether the target confirmed it. A handle that had ended is forgotten. */
function closeCall(why: Message): UnlistedCall<typeof handleInput, boolean, null, FridaServices> {
  return {
    name: 'frida_close',
    input: handleInput,
    effect: 'change',
    isAlwaysAllowed: true,
    ...FRIDA_RULES,
    policy: { ...FRIDA_RULES.policy, standingApproval: () => 'not-needed' },
    isRecorded: ({ services, caller }, { id }) => isChange(services.frida.handles.find(id), caller),
    action: ({ id }) => ({ name: 'close', summary: messages.close({ id }) }),
    plan({ services: { frida }, input }) {
      const handle = frida.handles.find(input.id)
      if (!handle) return { run: async () => true }
      const session = sessionOf(handle)
      return {
        action: changeAction(handle),
        package: session.package ?? undefined,
        origin: frida.originOf(session.device),
        run() {
          if (handle.ended) frida.handles.forget(handle)
          return frida.closeHandle(handle, why)
        },
        ending: (confirmed) => ({ outcome: confirmed ? 'ok' : 'unknown' }),
      }
    },
  }
}

/** The handle stays, with its events and why it ended, until it is closed again. */
export const closeInPanel = unlistedProcedure(fridaFeature, closeCall(messages.closedInPanel()), NO_DEVICE)

export const closeTool = tool({
  name: 'frida_close',
  description:
    'Unloads a script, or ends a session with its scripts. A spawned process that was never resumed is killed.',
  input: z
    .strictObject({ sessionId: handleParameter.optional(), scriptId: handleParameter.optional() })
    .refine(({ sessionId, scriptId }) => !sessionId !== !scriptId, refusedWith(messages.sessionOrScript())),
  // The tool never asks. A function keeps hosts from listing it as read-only.
  effect: () => 'read',
  ...FRIDA_RULES,
  action: ({ sessionId, scriptId }) => ({
    name: 'close',
    summary: messages.close({ id: sessionId ?? scriptId ?? '' }),
  }),
  plan: ({ services, caller, input: { sessionId, scriptId } }) => ({
    async run({ signal }) {
      const { frida } = services
      const handle = frida.handles.find(sessionId ?? scriptId ?? '', caller.id)
      if (!handle) return { closed: false, confirmed: true }
      const why = messages.closed()
      // A kill is a change, and so is a call of its own, with its row in the ledger.
      const confirmed = isChange(handle, caller)
        ? await runUnlisted(closeCall(why), NO_DEVICE, { services, caller, signal, input: { id: handle.id } })
        : await frida.closeHandle(handle, why)
      frida.handles.forget(handle)
      return { closed: true, confirmed }
    },
  }),
  text: ({ closed, confirmed }) =>
    !closed
      ? 'Nothing was closed: you have no such handle open.'
      : `Closed.${confirmed ? '' : ' The target did not confirm it, so a script that is stuck may run on until its process ends.'}`,
})
