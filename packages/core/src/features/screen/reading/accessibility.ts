// A dump unbinds every accessibility service while it runs (UiAutomationManager.java), so TalkBack falls silent.
// That makes an agent's read of the screen an interaction.

import { attempt } from '@droiddeck/adb'
import { SETTINGS } from '@droiddeck/android'
import { type Message, sentences, type Text } from '@droiddeck/messages'
import type { Context } from '../../../kernel/calls/context.ts'
import { standingApproval } from '../../../kernel/policy/policy.ts'
import { Refusal } from '../../../kernel/policy/refusal.ts'
import type { Review } from '../../../kernel/policy/review.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { readSetting } from './settings.ts'

const ANSWER_MS = 5000

/** What reading the screen adds to its call's plan. */
export interface ScreenReadPlan {
  interaction: Message | null
  review(): Review
}

/** The services that this caller needs approval to interrupt. If the device does not tell, assume that one is on. */
async function interruptedServices({ caller }: Context, device: Device, signal: AbortSignal): Promise<Text[]> {
  if (caller.kind !== 'agent') return []
  const enabled = await readSetting(device, SETTINGS.accessibilityServices, signal)
  return enabled?.split(':').filter(Boolean) ?? [messages.anyAccessibilityService()]
}

export async function planScreenRead(context: Context, device: Device, signal: AbortSignal): Promise<ScreenReadPlan> {
  // The read itself reports a device that does not answer, and checkMayInterrupt still runs before the dump.
  const limit = { milliseconds: ANSWER_MS, signals: [signal] }
  const names = (await attempt(limit, (limited) => interruptedServices(context, device, limited))) ?? []
  return {
    interaction: names[0] ? messages.wouldInterrupt() : null,
    review: () => ({ details: names[0] ? [{ label: messages.interruptsLabel(), values: names }] : [] }),
  }
}

/** For just before a dump, since a service can be turned on, or a grant revoked, during a long wait. */
export async function checkMayInterrupt(context: Context, device: Device, signal: AbortSignal): Promise<void> {
  const names = await interruptedServices(context, device, signal)
  if (names.length === 0 || standingApproval(context, 'interact', device)) return
  throw new Refusal('not-asked', 'APPROVAL_STALE', sentences(messages.wouldInterrupt(), messages.callAgainToAsk()))
}
