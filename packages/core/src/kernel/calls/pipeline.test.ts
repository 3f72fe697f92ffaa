import { setTimeout as sleep } from 'node:timers/promises'
import { verbatim } from '@droiddeck/messages'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { startCore } from '../../../test/core.ts'
import { procedure, tool } from '../../features/devices/feature.ts'
import { ToolCatalogue } from './catalogue.ts'
import { router } from './trpc.ts'

const catalogue = new ToolCatalogue(
  router({
    notATool: procedure.query(() => 'secret'),
    crawl: tool({
      name: 'test_crawl',
      description: 'Makes slow progress.',
      input: z.strictObject({}),
      effect: 'read',
      action: () => ({ name: 'test', summary: verbatim('Crawl') }),
      plan: () => ({
        async run({ signal, progress }) {
          for (let done = 0; done < 30; done++)
            progress(await sleep(50, { step: 'sending', done, total: 30 }, { signal }))
          return 'done'
        },
      }),
      text: String,
    }),
    nested: router({
      wait: tool({
        name: 'test_wait',
        description: 'Waits.',
        input: z.strictObject({ ms: z.int().default(0) }),
        effect: 'read',
        action: () => ({ name: 'test', summary: verbatim('Wait') }),
        plan: ({ input }) => ({ run: ({ signal }) => sleep(input.ms, { waited: input.ms }, { signal }) }),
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
    { name: 'test_crawl' },
    { name: 'test_wait', inputSchema: { properties: { ms: { type: 'integer' } } } },
  ])
  expect(await call(core, undefined, { form: 'text' })).toBe('Waited 0 ms.')
  await expect(call(core, {}, { name: 'notATool' })).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' })
})

test('a disabled tool is neither listed nor run', async () => {
  const core = await startCore([], { disabledTools: ['*'] })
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

test('work that makes progress may take longer than the deadline', async () => {
  expect(await call(await startCore([], { timeoutMs: 750 }), {}, { name: 'test_crawl' })).toBe('done')
})

test('a tool that declares no effect cannot be made, and one that declares none for an input does not run', async () => {
  const run = vi.fn()
  const definition = {
    name: 'test_vague',
    description: '',
    input: z.strictObject({}),
    action: () => ({ name: 'test', summary: verbatim('') }),
    plan: () => ({ run }),
  }
  expect(() => tool(definition)).toThrow('test_vague declares no effect')
  const vague = new ToolCatalogue(router({ vague: tool({ ...definition, effect: () => undefined }) }))
  const { context } = await startCore([])
  const calling = vague.call({ name: 'test_vague', input: {}, form: 'json' }, context, new AbortController().signal)
  await expect(calling).rejects.toThrow('declares no effect')
  expect(run).not.toHaveBeenCalled()
})
