import { type Caller, type Config, errorText } from '@droiddeck/core'
import { type Agent, type Host, warn } from './host.ts'
import type { Runtime } from './runtime.ts'

const IDLE_MS = 30 * 60_000

const SANDBOXES: Record<string, Caller['sandbox']> = { 'danger-full-access': undefined, 'workspace-write': 'workspace' }

const callerIdOf = (agent: Agent | undefined): string => `dsh:${agent?.id ?? 'no-agent'}`

/** Each DSH agent is a caller of its own. DSH does not sandbox plugins, so its mode travels with the caller. */
export function callerOf(host: Host, agent: Agent | undefined, config: Config): Caller {
  const policy = host.get('sandboxPolicy')?.resolve({ session: agent?.session })
  const role = agent?.session.header.origin === 'subagent' ? 'subagent' : 'agent'
  return {
    kind: 'agent',
    id: callerIdOf(agent),
    name: `${role} (DSH ${agent?.id.replace(/^session-/, '').slice(0, 8) ?? 'itself'})`,
    workspace: policy?.workspaceRoot ?? agent?.session.header.cwd ?? process.cwd(),
    defaultSerial: config.defaultSerial,
    // A mode that is not known here is taken for the strictest.
    sandbox: policy && (Object.hasOwn(SANDBOXES, policy.mode) ? SANDBOXES[policy.mode] : 'read-only'),
  }
}

interface Holdings {
  calls: number
  idleTimer?: NodeJS.Timeout
  killJobs: ((why: string) => void)[]
}

/** Releases what an agent owns. DSH tells of a disposed subagent, but not of a conversation that was left. */
export class Agents {
  readonly #runtime: Pick<Runtime, 'release'>
  readonly #holdings = new Map<string, Holdings>()

  constructor(host: Host, runtime: Pick<Runtime, 'release'>) {
    this.#runtime = runtime
    host.on('agent/disposed', ({ agent }) => this.#release(callerIdOf(agent), 'Its agent has ended.'))
    // Any tool counts as a sign of life, job_output above all.
    host.on('tools/result', ({ agent }) => void this.#startIdling(callerIdOf(agent)))
    host.effect(() => () => {
      for (const id of this.#holdings.keys()) this.#release(id, 'DroidDeck was reloaded or stopped.')
    })
  }

  /** An agent is not idle while a call runs, however long that takes. */
  async during<Result>(agent: Agent | undefined, call: (holdings: Holdings) => Promise<Result>): Promise<Result> {
    const id = callerIdOf(agent)
    const holdings = this.#holdings.get(id) ?? { calls: 0, killJobs: [] }
    this.#holdings.set(id, holdings)
    clearTimeout(holdings.idleTimer)
    holdings.calls++
    return call(holdings).finally(() => {
      holdings.calls--
      this.#startIdling(id)
    })
  }

  #startIdling(id: string): void {
    const holdings = this.#holdings.get(id)
    if (holdings?.calls !== 0) return
    clearTimeout(holdings.idleTimer)
    holdings.idleTimer = setTimeout(() => this.#release(id, 'Its agent was idle for 30 minutes.'), IDLE_MS).unref()
  }

  #release(id: string, why: string): void {
    const holdings = this.#holdings.get(id)
    this.#holdings.delete(id)
    clearTimeout(holdings?.idleTimer)
    for (const kill of holdings?.killJobs ?? []) {
      try {
        kill(why)
      } catch {
        // DSH has forgotten the job. If it still runs, core ends it below.
      }
    }
    this.#runtime.release(id, why).catch((error: unknown) => warn(errorText(error)))
  }
}
