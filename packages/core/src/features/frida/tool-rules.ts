import type { Context } from '../../kernel/calls/context.ts'
import { NO_DEADLINE_MS } from '../../kernel/calls/work.ts'
import type { Approval } from '../../kernel/ledger/operation.ts'
import type { Effect } from '../../kernel/policy/effect.ts'
import { Refusal } from '../../kernel/policy/refusal.ts'
import type { FridaServices } from './feature.ts'

/** For injection and control, which Frida's own mode governs. The top-level one can forbid them, and never allows them. */
function standingApproval({ caller, services }: Context<FridaServices>, effect: Effect): Approval | null {
  if (caller.kind === 'person' || effect === 'read') return 'not-needed'
  const mode = services.frida.config.approvalMode
  const isDeniedAbove = Object.values(services.config.approvalMode).includes('deny')
  if (mode !== 'deny' && !isDeniedAbove) return mode === 'allow' ? 'allowed-by-config' : null
  const key = isDeniedAbove ? "DroidDeck's approvalMode" : "Frida's approvalMode"
  throw new Refusal(
    'denied-by-config',
    'POLICY_DENIED',
    `${key} in the config is "deny". Nothing ran. Listing still works.`,
  )
}

export const FRIDA_RULES = {
  policy: {
    standingApproval,
    wayWithoutAsking: "To let it run unasked, set approvalMode: allow in Frida's part of the config.",
  },
  // Each request to the worker has Frida's own time limit.
  stepDeadlineMs: NO_DEADLINE_MS,
}
