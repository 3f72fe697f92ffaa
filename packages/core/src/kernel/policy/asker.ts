import { showInvisible } from '@droiddeck/android'
import type { Message, Text } from '@droiddeck/messages'
import type { Caller } from '../calls/caller.ts'
import type { TargetDevice } from '../calls/target-device.ts'
import type { Review } from './review.ts'

/** A host's own dialog has no room for more. The panel shows the request in full meanwhile. */
const MAX_DETAIL_CHARS = 4000
const MAX_SUMMARY_CHARS = 300

export interface Question {
  caller: Caller
  tool: string
  effect: 'interact' | 'change'
  /** Whether a grant covers it, and allowing it gives one. */
  givesGrant: boolean
  device: TargetDevice | null
  summary: Text
  review: Review
}

export type Answer = { allow: true } | { allow: false; reason: string; isDismissed?: boolean }

/** A way that an agent's host has to ask its user. */
export interface Asker {
  /** Such as "DSH". */
  place: string
  /** True if an open panel is asked in its stead. Otherwise the panel only shows the request. */
  yieldsToPanel: boolean
  /** Why it cannot ask this agent's user, where that is known beforehand. */
  obstacle: Message | null
  /** How the person opens a panel for this agent, where starting `droiddeck` would not do. */
  wayToPanel?: Message
  /** null if it turns out that there is nobody to ask. */
  ask(text: string, signal: AbortSignal): Promise<Answer | null>
}

const GRANT =
  'Allowing also lets this agent interact with this device for 15 minutes: read the screen, tap, type, and launch and stop apps.'

/** A question as plain text that still reads well with its line breaks collapsed. */
export function questionText({ effect, givesGrant, device, summary, review }: Question): string {
  const model = device?.model
  const name =
    device && `${model ? `${model} (${device.serial})` : device.serial}${device.simulated ? ', simulated' : ''}`
  const title = showInvisible(String(summary))
  const details = review.details
    // A shell command is its own summary.
    .filter(
      ({ values }) =>
        title.length > MAX_SUMMARY_CHARS || values.length !== 1 || !String(summary).endsWith(`: ${values[0]}`),
    )
    .map(({ label, values }) => `• ${label}: ${values.map(String).map(showInvisible).join(', ')}`)
    .join('\n')
  const hidden = details.length - MAX_DETAIL_CHARS
  return [
    `${effect === 'change' ? 'A change' : 'An interaction'} on ${showInvisible(name ?? review.location ?? "this computer's adb")}.`,
    title.length > MAX_SUMMARY_CHARS && details ? `${title.slice(0, MAX_SUMMARY_CHARS)}…` : title,
    hidden > 0 && `• ${hidden} CHARACTERS DO NOT FIT HERE. Read them in DroidDeck's panel before you allow this.`,
    details.slice(0, MAX_DETAIL_CHARS),
    `• What would be lost: ${review.loss ?? 'Nothing.'}`,
    givesGrant && `• ${GRANT}`,
  ]
    .filter(Boolean)
    .join('\n')
    .toWellFormed()
}
