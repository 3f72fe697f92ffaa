import { randomUUID } from 'node:crypto'
import { errorText } from '@droiddeck/core'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { configFrom, interruption } from '../runtime.ts'
import type { ServeFlags } from '../serve.ts'
import { Backend } from './backend.ts'
import { createMcpServer } from './server.ts'

export async function mcp(flags: ServeFlags): Promise<void> {
  // stdout is the protocol's, whatever a library prints.
  console.log = console.info = console.debug = console.error
  const config = await configFrom(flags)
  const backend = new Backend(config, flags)
  const callerId = `mcp:${randomUUID()}`
  const server = createMcpServer(config, backend, callerId)
  const ended = new Promise((resolve) => {
    interruption().addEventListener('abort', resolve)
    process.stdin.on('end', resolve)
    server.onclose = () => resolve(null)
  })
  await server.connect(new StdioServerTransport())
  // Each call tries again, and gives the agent the reason.
  await backend.start().catch((error: unknown) => console.error(errorText(error)))
  await ended
  await server.close()
  await backend.close(callerId)
}
