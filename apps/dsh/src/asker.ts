import type { Asker } from '@droiddeck/core'
import type { Message } from '@droiddeck/messages'
import type { Execution, Host } from './host.ts'
import { messages } from './messages.ts'

/** Where its policy is `never`, DSH answers "rejected" by itself, which would read as a person's refusal. */
function obstacleFor(host: Host, { agent }: Execution): Message | null {
  const approval = host.get('approval')
  if (!approval || !agent) return messages.cannotAsk()
  if ((approval.overrideOf?.(agent.session) ?? approval.config?.policy) !== 'never') return null
  return agent.session.header.origin === 'subagent'
    ? messages.neverAsksForSubagent()
    : messages.neverAsksUnderFullAccess()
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
