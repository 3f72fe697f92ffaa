// A dump unbinds every accessibility service while it runs (UiAutomationManager.java), so TalkBack falls silent.
// That makes an agent's look an interaction.
import { attempt } from '@droiddeck/adb'
import { SETTINGS } from '@droiddeck/android'
import type { Context } from '../../kernel/calls/context.ts'
import { standingApproval } from '../../kernel/policy/policy.ts'
import { Refusal } from '../../kernel/policy/refusal.ts'
import type { Review } from '../../kernel/policy/review.ts'
import type { Device } from '../devices/index.ts'
import { readSetting } from './settings.ts'

const ANSWER_MS = 5000
const REASON = 'Reading the screen would interrupt an accessibility service.'

/** What a look adds to its call's plan. */
export interface LookPlan {
  interaction: string | null
  review(): Review
}

/** The services that this caller needs leave to interrupt. If the device does not tell, assume that one is on. */
async function servicesAtStake({ caller }: Context, device: Device, signal: AbortSignal): Promise<string[]> {
  if (caller.kind !== 'agent') return []
  const enabled = await readSetting(device, SETTINGS.accessibilityServices, signal)
  return enabled?.split(':').filter(Boolean) ?? ['any accessibility service that is on']
}

export async function planLook(context: Context, device: Device, signal: AbortSignal): Promise<LookPlan> {
  // A device that does not answer is the look's to report, and checkMayInterrupt still stands before the dump.
  const limit = { milliseconds: ANSWER_MS, signals: [signal] }
  const names = (await attempt(limit, (limited) => servicesAtStake(context, device, limited))) ?? []
  return {
    interaction: names[0] ? REASON : null,
    review: () => ({ details: names[0] ? [{ label: 'Interrupts', values: names }] : [] }),
  }
}

/** For just before a dump, since a service can be turned on, or a grant revoked, during a long wait. */
export async function checkMayInterrupt(context: Context, device: Device, signal: AbortSignal): Promise<void> {
  const names = await servicesAtStake(context, device, signal)
  if (names.length === 0 || standingApproval(context, 'interact', device)) return
  throw new Refusal('not-asked', 'APPROVAL_STALE', `${REASON} Call again, so that a person is asked.`)
}
