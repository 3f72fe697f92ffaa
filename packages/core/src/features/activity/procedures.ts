import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { EFFECTS } from '../../kernel/policy/effect.ts'
import { procedure } from './feature.ts'
import { ledgerTool } from './ledger-tool.ts'

/** Another process's writes, and its death, send no event. */
const POLL_MS = 1000
const BATCH_MS = 100

const filter = z.strictObject({
  device: z.string().optional(),
  simulated: z.boolean().optional(),
  package: z.string().optional(),
  effects: z.array(z.enum([...EFFECTS, 'note'])).optional(),
  orRefused: z.boolean().optional(),
  orToolPrefix: z.string().min(1).optional(),
  orTool: z.string().optional(),
  outcomes: z.array(z.enum(['waiting', 'running', 'ok', 'failed', 'refused', 'unknown'])).optional(),
  callerKind: z.enum(['person', 'agent']).optional(),
  text: z.string().max(500).optional(),
  beforeId: z.int().optional(),
  limit: z.int().min(1).max(1000),
})

export const activityRouter = router({
  ledger: ledgerTool,

  operations: procedure.input(filter).query(({ ctx: { services, caller }, input: { device, ...rest } }) => {
    if (!services.store.exists) return []
    const known = device === undefined ? null : services.devices.byId(device)
    const key = known && services.devices.historyKey(known)
    const where = known && (key === null ? { serial: known.serial } : { deviceKey: key })
    return services.ledger.list({ ...rest, ...where }, caller)
  }),

  /** Yields whenever the ledger has changed. `actions` changes only when an interaction or a change has ended. */
  ledgerChanges: procedure.subscription(async function* ({ ctx: { services, signal } }) {
    const { ledger, store } = services
    const version = (): string => {
      if (!store.exists) return 'none'
      ledger.settleOrphans()
      return `${ledger.changes.version}.${store.foreignVersion}`
    }
    for (let seen = ''; ; await sleep(BATCH_MS, null, { signal })) {
      const now = version()
      const own = ledger.changes.version
      if (now !== seen) {
        const ended = store.exists
          ? ledger.list({ effects: ['interact', 'change'], outcomes: ['ok', 'failed', 'unknown'], limit: 20 })
          : []
        yield { all: now, actions: ended.map(({ id }) => id).join() }
      }
      seen = now
      await ledger.changes.until(() => ledger.changes.version !== own, signal, POLL_MS)
    }
  }),

  inProgress: procedure.subscription(({ ctx: { services, signal } }) =>
    services.calls.changes.values(() => services.calls.inProgress, signal),
  ),

  cancel: procedure
    .input(z.strictObject({ id: z.int() }))
    .mutation(({ ctx, input }) => ctx.services.calls.cancel(input.id)),

  jobs: procedure.subscription(({ ctx: { services, signal } }) =>
    services.jobs.changes.values(() => services.jobs.running, signal),
  ),

  stopJob: procedure.input(z.strictObject({ id: z.string() })).mutation(async ({ ctx, input }) => {
    await ctx.services.jobs.stop(ctx.caller, input.id, ctx.signal)
  }),

  approvals: procedure.subscription(({ ctx: { services, signal } }) => services.approvals.watch(signal)),

  /** Says whether this was the answer that counted. */
  answer: procedure
    .input(z.strictObject({ id: z.string(), allow: z.boolean(), reason: z.string().trim().max(2000).default('') }))
    .mutation(({ ctx, input: { id, ...answer } }) => ctx.services.approvals.answer(id, answer)),

  revoke: procedure
    .input(z.strictObject({ id: z.string() }))
    .mutation(({ ctx, input }) => ctx.services.approvals.revoke(input.id)),
})
