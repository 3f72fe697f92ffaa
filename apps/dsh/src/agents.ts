import { type Caller, type Config, errorText } from '@droiddeck/core'
import { type Agent, type Host, warn } from './host.ts'
import type { Runtime } from './runtime.ts'

export const IDLE_MS = 30 * 60_000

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

/** Releases what an agent owns. DSH tells of a disposed subagent, but not of a conversation that was left. */
export class Agents {
  readonly #runtime: Pick<Runtime, 'release'>
  readonly #idleTimers = new Map<string, NodeJS.Timeout>()

  constructor(host: Host, runtime: Pick<Runtime, 'release'>) {
    this.#runtime = runtime
    host.on('agent/disposed', ({ agent }) => this.#release(callerIdOf(agent), 'Its agent has ended.'))
    // Any tool counts as a sign of life, job_output above all.
    host.on('tools/result', ({ agent }) => {
      if (this.#idleTimers.has(callerIdOf(agent))) this.touch(agent)
    })
    host.effect(() => () => {
      for (const timer of this.#idleTimers.values()) clearTimeout(timer)
    })
  }

  touch(agent: Agent | undefined): void {
    const id = callerIdOf(agent)
    clearTimeout(this.#idleTimers.get(id))
    this.#idleTimers.set(id, setTimeout(() => this.#release(id, 'Its agent was idle for 30 minutes.'), IDLE_MS).unref())
  }

  #release(id: string, why: string): void {
    clearTimeout(this.#idleTimers.get(id))
    this.#idleTimers.delete(id)
    this.#runtime.release(id, why).catch((error: unknown) => warn(errorText(error)))
  }
}
