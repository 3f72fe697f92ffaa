import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('mcp', {
  agent: 'agent ({{client}}, over MCP)',
  clientGone: 'The MCP client has gone.',
  cannotAsk: 'this MCP client cannot ask its user',
  wayToOwnPanel:
    "The person can open this connection's own panel, whose URL is in the MCP client's log, or start droiddeck and then reconnect the client.",
})
