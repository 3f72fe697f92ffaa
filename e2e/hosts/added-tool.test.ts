import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { listTools } from '../../apps/cli/src/list-tools.ts'
import { createMcpServer } from '../../apps/cli/src/mcp/server.ts'
import { tools } from '../../packages/core/src/index.ts'
import { startWithPhone } from '../../packages/core/test/core.ts'
import { plugIn } from './dsh-stand-in.ts'

// The one change: a feature gains a procedure.
vi.mock('../../packages/core/src/features/waits/procedures.ts', async () => {
  const { z } = await import('zod')
  const { serialParameter } = await import('../../packages/core/src/features/devices/index.ts')
  const { maybeDeviceTool } = await import('../../packages/core/src/features/waits/feature.ts')
  const greet = maybeDeviceTool(() => true, {
    name: 'adb_greet',
    description: 'Greets a device.',
    input: z.strictObject({ serial: serialParameter, times: z.int().min(1).max(3).nullable().default(1) }),
    effect: 'read',
    action: () => ({ name: 'greet', summary: 'Greet' }),
    plan: ({ device, input }) => ({ run: async () => `${'Hello '.repeat(input.times)}${device.serial}` }),
    text: (greeting) => `${greeting}!`,
  })
  return { waitsRouter: { greet } }
})

test('a new procedure is a tool in DSH, with a schema in its subset', async () => {
  const { tools, agent } = await plugIn()
  expect(tools.get('adb_greet').parameters.properties.times).toEqual({
    default: 1,
    oneOf: [{ type: 'integer', description: '1 to 3.' }, { type: 'null' }],
  })
  expect(await agent('a').call('adb_greet', { times: 2 })).toEqual({
    result: 'Hello Hello phone',
    text: 'Hello Hello phone!',
  })
  await expect(agent('a').call('adb_greet', { times: 4 })).rejects.toThrow(/^ARGS_INVALID: times/)
})

test('it is a tool over MCP', async () => {
  const { services } = await startWithPhone()
  const call = (request, context, signal) => tools.call({ ...request, form: 'reply' }, { ...context, services }, signal)
  const [near, far] = InMemoryTransport.createLinkedPair()
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  await Promise.all([createMcpServer(services.config, { call }, 'test').connect(far), client.connect(near)])
  const listed = (await client.listTools()).tools.find(({ name }) => name === 'adb_greet')
  expect(listed.annotations.readOnlyHint).toBe(true)
  expect((await client.callTool({ name: 'adb_greet' })).content).toEqual([{ type: 'text', text: 'Hello phone!' }])
})

test('droiddeck tools lists it', async () => {
  const { file } = await startWithPhone()
  const printed = vi.spyOn(console, 'log').mockReturnValue()
  onTestFinished(() => printed.mockRestore())
  await listTools([], { config: file('config.json', '{}') })
  expect(printed).toHaveBeenCalledWith(expect.stringContaining('\nadb_greet: Greets a device.\n'))
})
