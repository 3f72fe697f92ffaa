import { showInvisible } from '@droiddeck/android'
import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Detail, Review } from '../../kernel/policy/review.ts'
import { deviceParameter } from './discovery-tools.ts'
import type { FridaServices } from './feature.ts'
import { tool } from './feature.ts'
import { requireLive, type Script, type Session } from './handles.ts'
import { refusal, requireAllowKill, requireProfile } from './policy.ts'
import { checkApp, checkProgram, isPath, resolveAttach } from './targets.ts'
import { FRIDA_RULES } from './tool-rules.ts'

export const handleParameter = z.string().min(1).max(100)

interface Opened {
  sessionId: string
  pid: number | null
  device: string
  target: string
  suspended: boolean
}

export const targetOf = ({ target, pid }: Pick<Session, 'target' | 'pid'>): string => `${target} (pid ${pid})`

export function reviewOn(alias: string, details: readonly Detail[], loss: string | null = null): Review {
  return {
    location: `the Frida device ${alias}`,
    details: [{ label: 'Frida device', values: [alias] }, ...details],
    loss,
  }
}

function openedOf({ id, pid, alias, target, suspendedAs }: Session): Opened {
  return { sessionId: id, pid, device: alias, target, suspended: suspendedAs !== null }
}

function openedText(
  { sessionId, suspended, device, ...session }: Opened,
  { services }: Context<FridaServices>,
): string {
  const next = suspended ? ' It is suspended: load scripts, then resume it with frida_process_control.' : ''
  const brief = services.staysRunning
    ? ''
    : ' The session ends with this command. To keep one, run droiddeck beside it.'
  return `${suspended ? 'Spawned' : 'Attached to'} ${showInvisible(targetOf(session))} on ${device}, as ${sessionId}.${next}${brief}`
}

export const attachTool = tool({
  name: 'frida_attach',
  description: 'Attaches Frida to a running process, and gives a session. It never starts one.',
  input: z.strictObject({
    device: deviceParameter,
    target: z
      .union([z.int().min(0), z.string().min(1).max(1000)])
      .describe('A pid, an application id or an exact process name.'),
  }),
  effect: 'change',
  ...FRIDA_RULES,
  summary: ({ target }) => `Attach Frida to ${target}`,
  async plan({ services: { frida }, caller, input, signal }) {
    requireProfile(frida.config, 'templates', 'Attaching')
    const wanted = /^\d+$/.test(String(input.target)) ? Number(input.target) : input.target
    if (wanted === 0) throw refusal("Pid 0 is Frida's own process.")
    frida.checkRoomForSession()
    const reached = await frida.reach(input.device, caller, signal)
    const { pid, name, identifiers } = await resolveAttach(frida.link, reached, wanted, signal)
    const wish = { pid, target: identifiers[0] ?? name, package: identifiers[0] ?? null }
    const apps = identifiers[0] ? [{ label: 'App', values: identifiers }] : []
    return {
      package: identifiers[0],
      identity: reached.id,
      origin: frida.originOf(reached.device),
      summary: `Attach Frida to ${targetOf(wish)} on ${reached.alias}`,
      review: () => reviewOn(reached.alias, [{ label: 'Process', values: [targetOf({ target: name, pid })] }, ...apps]),
      run: async (work) => openedOf(await frida.open(reached, caller, wish, work.signal)),
    }
  },
  text: openedText,
})

export const spawnTool = tool({
  name: 'frida_spawn',
  description: 'Starts an app or a program suspended, and gives a session. It stops the app if that is running.',
  input: z.strictObject({
    device: deviceParameter,
    program: z.string().min(1).max(4096).describe('An application id, or an absolute path.'),
    argv: z.array(z.string().max(100_000)).max(1000).optional().describe('For a path: the arguments after it.'),
  }),
  effect: 'change',
  ...FRIDA_RULES,
  summary: ({ program }) => `Spawn ${program} under Frida`,
  async plan({ services: { frida }, caller, input: { device, program, argv = [] }, signal }) {
    requireProfile(frida.config, 'templates', 'Spawning')
    const name = isPath(program) ? checkProgram(frida.link, program) : null
    if (name === null && argv.length > 0) throw new DroidDeckError('ARGS_INVALID', 'argv: an app takes no arguments.')
    frida.checkRoomForSession()
    const reached = await frida.reach(device, caller, signal)
    const running = name === null ? await checkApp(frida.link, reached, program, signal) : []
    const whole = argv[0] === program ? argv : [program, ...argv]
    const wish = {
      program,
      argv: name === null ? null : whole,
      target: name ?? program,
      package: name === null ? program : null,
    }
    const stopped = running[0] ? `${program} is running, and is stopped first. What it has not saved is lost.` : null
    const where = reached.id === 'local' ? 'this computer' : 'the device'
    const loss = name === null ? stopped : `Whatever the program does once it is resumed. It runs on ${where}.`
    return {
      package: wish.package ?? undefined,
      identity: reached.id,
      origin: frida.originOf(reached.device),
      summary: `Spawn ${program} under Frida on ${reached.alias}`,
      review: () =>
        reviewOn(reached.alias, [{ label: 'Starts', values: [wish.argv ? JSON.stringify(whole) : program] }], loss),
      run: async (work) => openedOf(await frida.open(reached, caller, wish, work.signal)),
    }
  },
  text: openedText,
})

export const controlTool = tool({
  name: 'frida_process_control',
  description: "Resumes a session's spawned process, or kills its process.",
  input: z.strictObject({ sessionId: handleParameter, action: z.enum(['resume', 'kill']) }),
  effect: 'change',
  ...FRIDA_RULES,
  summary: ({ action, sessionId }) => `${action === 'kill' ? 'Kill' : 'Resume'} the process of ${sessionId}`,
  plan({ services: { frida }, caller, input: { sessionId, action } }) {
    requireProfile(frida.config, 'templates', 'Controlling a process')
    if (action === 'kill') requireAllowKill(frida.config, 'This would kill a process')
    const session = requireLive(frida.handles.session(sessionId, caller))
    const loss = action === 'kill' ? 'What it has not saved. On Android, every app in that process is stopped.' : null
    return {
      package: session.package ?? undefined,
      origin: frida.originOf(session.device),
      summary: `${action === 'kill' ? 'Kill' : 'Resume'} ${targetOf(session)} on ${session.alias}`,
      review: () => reviewOn(session.alias, [], loss),
      async run({ signal }) {
        const changed = action === 'kill' || session.suspendedAs !== null
        if (changed) await frida.ask(session, action, { session: sessionId }, signal)
        session.suspendedAs = null
        if (action === 'kill') await frida.closeHandle(session, 'Its process was killed.')
        frida.handles.notify()
        return { sessionId, pid: session.pid, action, changed }
      },
    }
  },
  text: ({ pid, action, changed }) =>
    changed ? `${action === 'kill' ? 'Killed' : 'Resumed'} pid ${pid}.` : `Pid ${pid} was not suspended.`,
})

/** Closing one's own is no change, unless it kills a process that was never resumed. */
export async function closeOnRecord(
  { services, caller }: Context<FridaServices>,
  handle: Session | Script,
  why: string,
): Promise<boolean> {
  const [session, wasLive] = ['session' in handle ? handle.session : handle, handle.ended === null]
  const kills = handle === session && session.suspendedAs !== null
  const confirmed = await services.frida.closeHandle(handle, why)
  if (wasLive && (kills || session.owner.id !== caller.id)) {
    const what = `${kills ? 'killing' : 'in'} ${targetOf(session)} on ${session.alias}`
    const summary = `Close ${handle.id} of ${session.owner.name}, ${what}`
    const where = { ...services.frida.originOf(session.device), package: session.package }
    const outcome = confirmed ? 'ok' : 'unknown'
    services.ledger.record(
      { caller, tool: 'frida_close', effect: 'change', action: { name: 'close', summary }, ...where },
      { outcome },
    )
  }
  return confirmed
}

export const closeTool = tool({
  name: 'frida_close',
  description:
    'Unloads a script, or ends a session with its scripts. A spawned process that was never resumed is killed.',
  input: z
    .strictObject({ sessionId: handleParameter.optional(), scriptId: handleParameter.optional() })
    .refine(({ sessionId, scriptId }) => !sessionId !== !scriptId, 'give either sessionId or scriptId'),
  // It never asks. As a function, it does not have hosts list the tool as read-only.
  effect: () => 'read',
  ...FRIDA_RULES,
  summary: ({ sessionId, scriptId }) => `Close ${sessionId ?? scriptId}`,
  plan: ({ services, caller, input: { sessionId, scriptId } }) => ({
    async run() {
      const { frida } = services
      const handle = frida.handles.find(sessionId ?? scriptId ?? '', caller.id)
      if (!handle) return { closed: false, confirmed: true }
      const confirmed = await closeOnRecord({ services, caller }, handle, 'It was closed.')
      frida.handles.forget(handle)
      return { closed: true, confirmed }
    },
  }),
  text: ({ closed, confirmed }) =>
    !closed
      ? 'Nothing was closed: you have no such handle open.'
      : `Closed.${confirmed ? '' : ' The target did not confirm it, so a script that is stuck may run on until its process ends.'}`,
})
