import type { Asker } from '@droiddeck/core'
import type { Execution, Host } from './host.ts'

/** Where its policy is `never`, DSH answers "rejected" by itself, which would read as a person's refusal. */
function obstacleFor(host: Host, { agent }: Execution): string | null {
  const approval = host.get('approval')
  if (!approval || !agent) return 'this DSH profile has no way to ask'
  if ((approval.overrideOf?.(agent.session) ?? approval.config?.policy) !== 'never') return null
  return agent.session.header.origin === 'subagent'
    ? 'DSH never asks for a subagent'
    : 'DSH never asks under full access'
}

/** DSH's own card is the only answerer, because the agent's shell can reach our routes. */
export function cardAsker(host: Host, execution: Execution): Asker {
  const { agent, name: toolName, callId } = execution
  return {
    place: 'DSH',
    yieldsToPanel: false,
    obstacle: obstacleFor(host, execution),
    async ask(reason, signal) {
      const outcome = agent && (await host.get('approval')?.request({ agent, toolName, callId, reason, signal }))
      if (outcome === 'allowed-once') return { allow: true }
      return outcome === 'rejected' || outcome === 'cancelled'
        ? { allow: false, reason: '', isDismissed: outcome === 'cancelled' }
        : null
    },
  }
}
