// Gaps as callers see them.

import { type LogBuffer, showControls } from '@droiddeck/android'
import type { Message, Text } from '@droiddeck/messages'
import { messages } from '../messages.ts'

/**
 * - `interrupted`: logd overwrote or cleared lines before they were read.
 * - `dropped`: liblog dropped a process's lines, since logd did not take them in time.
 * - `pruned`: up to Android 11, logd removed a noisy process's lines from the middle of a buffer.
 * - `identical`: up to Android 11, logd left out repeats of the line before.
 * - `paused`: nobody was capturing, under `capture: on-demand` or while no DroidDeck ran.
 * - `reboot`: what the device logged last before it went down may be missing.
 * - `malformed`: the device sent bytes that are no entry.
 * - `damaged`: the history's files lack these rows, or could not be written.
 * - `evicted`: the rows have left the log. It is a row only where they expired as they were being read.
 */
export type GapReason =
  'interrupted' | 'dropped' | 'pruned' | 'identical' | 'paused' | 'reboot' | 'malformed' | 'damaged' | 'evicted'

export interface Gap {
  /** The last two are not rows: they lie before the ring's first row, or after its last. */
  reason: GapReason | 'before-capture' | 'disconnected'
  from: string | null
  to: string | null
  /** A string in what an earlier release stored. */
  message: Text
  /** Lines, or bytes for `malformed`. null where Android does not tell. */
  count: number | null
  isCountExact: boolean
  /** Whose lines they were, where Android tells. */
  pid: number | null
  process: string | null
  buffers: readonly LogBuffer[] | null
}

export type GapDetails = Pick<Gap, 'reason' | 'from' | 'to'> & Partial<Omit<Gap, 'message'>>

function describeGap(gap: Omit<Gap, 'message'>): Message {
  const { count, pid, process } = gap
  const lines = gap.isCountExact ? (count ?? 0) : messages.about({ lines: count ?? 0 })
  const writer = process === null ? `pid ${pid}` : `${showControls(process)} (pid ${pid})`
  const buffers = gap.buffers?.join(', ') ?? ''
  switch (gap.reason) {
    case 'interrupted':
      return count === null ? messages.maybeOverwritten() : messages.overwritten({ buffers, lines })
    case 'paused':
      return count === null ? messages.maybeLostInPause() : messages.lostInPause({ buffers, lines })
    case 'dropped':
    case 'pruned':
    case 'identical':
      return messages[gap.reason]({ writer, lines })
    case 'reboot':
      return messages.reboot()
    case 'malformed':
      return messages.malformed({ bytes: count ?? 0 })
    case 'damaged':
      return count === null ? messages.maybeDamaged() : messages.damaged({ lines })
    case 'before-capture':
      return messages.beforeCapture()
    case 'evicted':
      return messages.evicted({ lines: count ?? 0 })
    case 'disconnected':
      return messages.disconnected()
  }
}

export function gapOf(details: GapDetails): Gap {
  const count = details.count ?? null
  const gap = { isCountExact: count !== null, pid: null, process: null, buffers: null, ...details, count }
  return { ...gap, message: describeGap(gap) }
}

/**
 * Whether a crash's report may be among the missing lines. Java and native crashes go to the crash buffer, and ANRs
 * to system. liblog does not say which buffer it dropped from. logd prunes noisy writers from both of these too.
 */
export function mayHideCrash({ reason, buffers }: Pick<Gap, 'reason' | 'buffers'>): boolean {
  if (reason === 'identical') return false
  return buffers?.some((buffer) => buffer === 'crash' || buffer === 'system') ?? true
}
