// Gaps as callers see them.
import { type LogBuffer, showControls } from '@droiddeck/android'

/**
 * - `interrupted`: logd overwrote or cleared lines before they were read.
 * - `dropped`: liblog dropped a process's lines, since logd did not take them in time.
 * - `pruned`: up to Android 11, logd removed a noisy process's lines from the middle of a buffer.
 * - `identical`: up to Android 11, logd left out repeats of the line before.
 * - `paused`: nobody was reading, under `capture: on-demand`.
 * - `reboot`: what the device logged last before it went down may be missing.
 * - `malformed`: the device sent bytes that are no entry.
 */
export type GapReason = 'interrupted' | 'dropped' | 'pruned' | 'identical' | 'paused' | 'reboot' | 'malformed'

export interface Gap {
  /** The last three are not rows: they lie before the ring's first row, or after its last. */
  reason: GapReason | 'before-capture' | 'evicted' | 'disconnected'
  from: string | null
  to: string | null
  message: string
  /** Lines, or bytes for `malformed`. null where Android does not tell. */
  count: number | null
  isCountExact: boolean
  /** Whose lines they were, where Android tells. */
  pid: number | null
  process: string | null
  buffers: readonly LogBuffer[] | null
}

export type GapDetails = Pick<Gap, 'reason' | 'from' | 'to'> & Partial<Omit<Gap, 'message'>>

function describeGap({ reason, count, isCountExact, pid, process, buffers }: Omit<Gap, 'message'>): string {
  const lines = `${isCountExact ? '' : 'about '}${count}`
  const writer = process === null ? `pid ${pid}` : `${showControls(process)} (pid ${pid})`
  const source = buffers?.join(', ')
  const messages: Record<Gap['reason'], string> = {
    interrupted:
      count === null
        ? 'Lines may be missing: reading was interrupted, and the device may have overwritten them.'
        : `Lines lost from ${source}: ${lines}. The device overwrote or cleared them before they were read.`,
    paused:
      count === null
        ? 'Lines may be missing: capture was paused while nobody was reading.'
        : `Lines lost from ${source}: ${lines}. Capture was paused while nobody was reading.`,
    dropped: `Lines lost from ${writer}: ${lines}. It wrote faster than logd took them.`,
    pruned: `Lines lost from ${writer}: ${lines}. The device pruned them to make room.`,
    identical: `Repeats of one line from ${writer}: ${lines}. The device left them out.`,
    reboot: 'The device rebooted. Its last lines before that may be missing.',
    malformed: `${count} bytes that were no log entry were skipped.`,
    'before-capture': 'Lines may be missing: the device may have overwritten them before capture began.',
    evicted: `${count} older lines no longer fit in the buffer.`,
    disconnected: 'The log is not being read now, so later lines are missing.',
  }
  return messages[reason]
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
