import type { Asker } from '@droiddeck/core'
import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { messages } from './messages.ts'

/** Longer than core waits, so that core's own expiry is what ends a question. */
const ASK_MS = 6 * 60_000

/** Some clients accept a form on their user's behalf, with its defaults. So allowing takes a value that has to be chosen. */
const FORM = {
  type: 'object',
  properties: {
    allow: { type: 'boolean', title: 'Allow this', default: false },
    reason: { type: 'string', title: 'If not, why (the agent is told)' },
  },
  required: ['allow'],
} as const

export function elicitationAsker(server: Server): Asker {
  return {
    place: 'the MCP client',
    yieldsToPanel: true,
    obstacle: server.getClientCapabilities()?.elicitation?.form ? null : messages.cannotAsk(),
    async ask(message, signal) {
      const requestedSchema = { ...FORM, required: [...FORM.required] }
      // The SDK would also cancel a question that has had its answer.
      const unanswered = new AbortController()
      const withdraw = (): void => unanswered.abort()
      signal.addEventListener('abort', withdraw)
      const { action, content } = await server
        .elicitInput({ message, requestedSchema }, { signal: unanswered.signal, timeout: ASK_MS })
        .finally(() => signal.removeEventListener('abort', withdraw))
      if (action === 'accept' && content?.allow === true) return { allow: true }
      return { allow: false, reason: String(content?.reason ?? '').slice(0, 2000), isDismissed: action === 'cancel' }
    },
  }
}
