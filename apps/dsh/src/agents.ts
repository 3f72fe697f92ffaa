import { type Caller, type Config, errorText } from '@droiddeck/core'
import type { Message } from '@droiddeck/messages'
import { type Agent, type Host, warn } from './host.ts'
import { messages } from './messages.ts'
import type { Runtime } from './runtime.ts'

const IDLE_MS = 30 * 60_000

const SANDBOXES: Record<string, Caller['sandbox']> = { 'danger-full-access': undefined, 'workspace-write': 'workspace' }

const callerIdOf = (agent: Agent | undefined): string => `dsh:${agent?.id ?? 'no-agent'}`

/** Each DSH agent is a caller of its own. DSH does not sandbox plugins, so its mode travels with the caller. */
export function callerOf(host: Host, agent: Agent | undefined, config: Config): Caller {
  const policy = host.get('sandboxPolicy')?.resolve({ session: agent?.session })
  const nameOf = agent?.session.header.origin === 'subagent' ? messages.subagent : messages.agent
  return {
    kind: 'agent',
    id: callerIdOf(agent),
    name: nameOf({ session: agent?.id.replace(/^session-/, '').slice(0, 8) ?? 'itself' }),
    workspace: policy?.workspaceRoot ?? agent?.session.header.cwd ?? process.cwd(),
    defaultSerial: config.defaultSerial,
    // A mode that is not known here is taken for the strictest.
    sandbox: policy && (Object.hasOwn(SANDBOXES, policy.mode) ? SANDBOXES[policy.mode] : 'read-only'),
  }
}

interface AgentState {
  calls: number
  idleTimer?: NodeJS.Timeout
  killJobs: ((why: string) => void)[]
}

/** Releases what an agent owns. DSH tells of a disposed subagent, but not of a conversation that was left. */
export class Agents {
  readonly #runtime: Pick<Runtime, 'release'>
  readonly #states = new Map<string, AgentState>()

  constructor(host: Host, runtime: Pick<Runtime, 'release'>) {
    this.#runtime = runtime
    host.on('agent/disposed', ({ agent }) => this.#release(callerIdOf(agent), messages.agentEnded()))
    // Any tool counts as a sign of life, job_output above all.
    host.on('tools/result', ({ agent }) => void this.#startIdling(callerIdOf(agent)))
    host.effect(() => () => {
      for (const id of this.#states.keys()) this.#release(id, messages.reloadedOrStopped())
    })
  }

  /** An agent is not idle while a call runs, however long that takes. */
  async during<Result>(agent: Agent | undefined, call: (state: AgentState) => Promise<Result>): Promise<Result> {
    const id = callerIdOf(agent)
    const state = this.#states.get(id) ?? { calls: 0, killJobs: [] }
    this.#states.set(id, state)
    clearTimeout(state.idleTimer)
    state.calls++
    return call(state).finally(() => {
      state.calls--
      this.#startIdling(id)
    })
  }

  #startIdling(id: string): void {
    const state = this.#states.get(id)
    if (state?.calls !== 0) return
    clearTimeout(state.idleTimer)
    state.idleTimer = setTimeout(() => this.#release(id, messages.agentIdle()), IDLE_MS).unref()
  }

  #release(id: string, why: Message): void {
    const state = this.#states.get(id)
    this.#states.delete(id)
    clearTimeout(state?.idleTimer)
    for (const kill of state?.killJobs ?? []) {
      try {
        kill(why.english)
      } catch {
        // DSH has forgotten the job. If it still runs, core ends it below.
      }
    }
    this.#runtime.release(id, why).catch((error: unknown) => warn(errorText(error)))
  }
}
