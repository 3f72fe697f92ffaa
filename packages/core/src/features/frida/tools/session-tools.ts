import { showInvisible } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { z } from 'zod'
import type { Context } from '../../../kernel/calls/context.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Detail, Review } from '../../../kernel/policy/review.ts'
import type { FridaServices } from '../feature.ts'
import { tool } from '../feature.ts'
import { messages } from '../messages.ts'
import { refusal, requireAllowKill, requireProfile } from '../policy.ts'
import { requireLive, type Session } from '../sessions/handles.ts'
import { checkApp, checkProgram, isPath, resolveAttach } from '../targets.ts'
import { deviceParameter } from './discovery-tools.ts'
import { FRIDA_RULES } from './tool-rules.ts'

export const handleParameter = z.string().min(1).max(100)

interface Opened {
  sessionId: string
  pid: number | null
  device: string
  target: string
  suspended: boolean
}

const targetOf = ({ target, pid }: Pick<Session, 'target' | 'pid'>): string => `${target} (pid ${pid})`

/** How a summary names a session. */
export const locationOf = (session: Session) => ({ target: targetOf(session), alias: session.alias })

/** How an action's parameters name a session. */
export const paramsOf = ({ alias, target, pid }: Session) => ({ device: alias, target, pid })

export function reviewOn(alias: string, details: readonly Detail[], loss: Message | null = null): Review {
  return {
    location: `the Frida device ${alias}`,
    details: [{ label: messages.deviceLabel(), values: [alias] }, ...details],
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
  action: ({ target }) => ({ name: 'attach', params: { target }, summary: messages.attach({ target }) }),
  async plan({ services: { frida }, caller, input, signal }) {
    requireProfile(frida.config, 'templates', messages.attaching())
    const wanted = /^\d+$/.test(String(input.target)) ? Number(input.target) : input.target
    if (wanted === 0) throw refusal(messages.pidZero())
    frida.checkRoomForSession()
    const connection = await frida.connect(input.device, caller, signal)
    const { pid, name, identifiers } = await resolveAttach(frida.link, connection, wanted, signal)
    const request = { pid, target: identifiers[0] ?? name, package: identifiers[0] ?? null }
    const apps = identifiers[0] ? [{ label: messages.appLabel(), values: identifiers }] : []
    return {
      package: identifiers[0],
      identity: connection.id,
      origin: frida.originOf(connection.device),
      action: {
        name: 'attach',
        params: { device: connection.alias, target: request.target, pid },
        summary: messages.attachOn({ target: targetOf(request), alias: connection.alias }),
      },
      review: () =>
        reviewOn(connection.alias, [
          { label: messages.processLabel(), values: [targetOf({ target: name, pid })] },
          ...apps,
        ]),
      run: async (work) => openedOf(await frida.open(connection, caller, request, work.signal)),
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
  action: ({ program }) => ({ name: 'spawn', params: { program }, summary: messages.spawn({ program }) }),
  async plan({ services: { frida }, caller, input: { device, program, argv = [] }, signal }) {
    requireProfile(frida.config, 'templates', messages.spawning())
    const name = isPath(program) ? checkProgram(frida.link, program) : null
    if (name === null && argv.length > 0)
      throw new DroidDeckError('ARGS_INVALID', messages.appTakesNoArguments({ field: 'argv' }))
    frida.checkRoomForSession()
    const connection = await frida.connect(device, caller, signal)
    const running = name === null ? await checkApp(frida.link, connection, program, signal) : []
    const fullArgv = argv[0] === program ? argv : [program, ...argv]
    const request = {
      program,
      argv: name === null ? null : fullArgv,
      target: name ?? program,
      package: name === null ? program : null,
    }
    const appLoss = running[0] ? messages.stoppedAppLoss({ program }) : null
    const programLoss = connection.id === 'local' ? messages.localProgramLoss() : messages.deviceProgramLoss()
    const loss = name === null ? appLoss : programLoss
    return {
      package: request.package ?? undefined,
      identity: connection.id,
      origin: frida.originOf(connection.device),
      action: {
        name: 'spawn',
        params: { device: connection.alias, program },
        summary: messages.spawnOn({ program, alias: connection.alias }),
      },
      review: () =>
        reviewOn(
          connection.alias,
          [{ label: messages.startsLabel(), values: [request.argv ? JSON.stringify(fullArgv) : program] }],
          loss,
        ),
      run: async (work) => openedOf(await frida.open(connection, caller, request, work.signal)),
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
  action: ({ action, sessionId }) => ({ name: action, summary: messages[action]({ sessionId }) }),
  plan({ services: { frida }, caller, input: { sessionId, action } }) {
    requireProfile(frida.config, 'templates', messages.controlling())
    if (action === 'kill') requireAllowKill(frida.config, messages.killForbidden())
    const session = requireLive(frida.handles.session(sessionId, caller))
    const loss = action === 'kill' ? messages.killLoss() : null
    const summaryOf = action === 'kill' ? messages.killOn : messages.resumeOn
    return {
      package: session.package ?? undefined,
      origin: frida.originOf(session.device),
      action: { name: action, params: paramsOf(session), summary: summaryOf(locationOf(session)) },
      review: () => reviewOn(session.alias, [], loss),
      async run({ signal }) {
        const changed = action === 'kill' || session.suspendedAs !== null
        if (changed) await frida.ask(session, action, { session: sessionId }, signal)
        session.suspendedAs = null
        if (action === 'kill') await frida.closeHandle(session, messages.processKilled())
        frida.handles.notify()
        return { sessionId, pid: session.pid, action, changed }
      },
    }
  },
  text: ({ pid, action, changed }) =>
    changed ? `${action === 'kill' ? 'Killed' : 'Resumed'} pid ${pid}.` : `Pid ${pid} was not suspended.`,
})
