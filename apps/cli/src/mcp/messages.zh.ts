import type { Translation } from '@droiddeck/messages'
import type { messages } from './messages.ts'

export default {
  mcp: {
    agent: '智能体（{{client}}，通过 MCP）',
    clientGone: 'MCP 客户端已断开。',
    cannotAsk: '此 MCP 客户端无法询问用户',
    wayToOwnPanel: '用户可以打开此连接自己的面板（网址见 MCP 客户端的日志），或先启动 droiddeck 再重新连接客户端。',
  },
} satisfies Translation<typeof messages>
