import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { startCore } from '../../test/core.ts'
import { ToolCatalogue } from './catalogue.ts'
import { tool } from './pipeline.ts'
import { procedure, router } from './trpc.ts'

const catalogue = new ToolCatalogue(
  router({
    notATool: procedure.query(() => 'secret'),
    nested: router({
      wait: tool({
        name: 'test_wait',
        description: 'Waits.',
        input: z.strictObject({ ms: z.int().default(0) }),
        run: ({ input, signal }) => sleep(input.ms, { waited: input.ms }, { signal }),
        text: ({ waited }) => `Waited ${waited} ms.`,
      }),
    }),
  }),
)

const call = ({ context }, input, { form = 'json', signal = new AbortController().signal, name = 'test_wait' } = {}) =>
  catalogue.call({ name, input, form }, context, signal)

test('a tool is listed and called by being in the router, and nothing else is', async () => {
  const core = await startCore([])
  expect(catalogue.list(core.services.config)).toMatchObject([
    { name: 'test_wait', inputSchema: { properties: { ms: { type: 'integer' } } } },
  ])
  expect(await call(core, undefined, { form: 'text' })).toBe('Waited 0 ms.')
  await expect(call(core, {}, { name: 'notATool' })).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' })
})

test('a disabled tool is neither listed nor run', async () => {
  const core = await startCore([], { disabledTools: ['test_*'] })
  expect(catalogue.list(core.services.config)).toEqual([])
  await expect(call(core, {})).rejects.toMatchObject({ code: 'POLICY_DENIED' })
})

test('a call ends at its deadline, when it is cancelled, and when core closes', async () => {
  await expect(call(await startCore([], { timeoutMs: 100 }), { ms: 60_000 })).rejects.toMatchObject({ code: 'TIMEOUT' })
  const core = await startCore([])
  await expect(call(core, { ms: 60_000 }, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'CANCELLED' })
  const running = expect(call(core, { ms: 60_000 })).rejects.toMatchObject({ code: 'CANCELLED' })
  await core.services.close()
  await running
})
