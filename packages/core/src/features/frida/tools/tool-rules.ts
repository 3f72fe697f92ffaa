import type { Context } from '../../../kernel/calls/context.ts'
import { NO_DEADLINE_MS } from '../../../kernel/calls/work.ts'
import type { Approval } from '../../../kernel/ledger/operation.ts'
import type { Effect } from '../../../kernel/policy/effect.ts'
import { Refusal } from '../../../kernel/policy/refusal.ts'
import type { FridaServices } from '../feature.ts'
import { messages } from '../messages.ts'

/** For injection and control, which Frida's own mode governs. The top-level one can forbid them, and never allows them. */
function standingApproval({ caller, services }: Context<FridaServices>, effect: Effect): Approval | null {
  if (caller.kind === 'person' || effect === 'read') return 'not-needed'
  const mode = services.frida.config.approvalMode
  const isDeniedAbove = Object.values(services.config.approvalMode).includes('deny')
  if (mode !== 'deny' && !isDeniedAbove) return mode === 'allow' ? 'allowed-by-config' : null
  const why = isDeniedAbove ? messages.deniedByDroidDeck() : messages.deniedByFrida()
  throw new Refusal('denied-by-config', 'POLICY_DENIED', why)
}

export const FRIDA_RULES = {
  policy: {
    standingApproval,
    wayWithoutAsking: messages.wayWithoutAsking(),
  },
  // Each request to the worker has Frida's own time limit.
  stepDeadlineMs: NO_DEADLINE_MS,
}
