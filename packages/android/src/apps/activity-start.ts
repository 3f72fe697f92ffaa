import type { Text } from '@droiddeck/messages'
import { countOf, fieldIn } from '../text/fields.ts'
import { messages } from './messages.ts'

export interface ActivityStart {
  /** Android's reason, if it started nothing. */
  error: Text | null
  activity: string | null
  /** COLD, WARM or HOT, from Android 10. */
  state: string | null
  /** Until the first frame. null if none was drawn, or the activity was in front already. */
  startupMs: number | null
  /** Android stopped waiting for the first frame. */
  timedOut: boolean
  warning: string | null
}

/** Reads `am start -W` (ActivityManagerShellCommand.java), which up to Android 14 exits with 0 after an error too. */
export function parseActivityStart(output: string): ActivityStart {
  const field = (name: string): string | null => fieldIn(output, new RegExp(`^${name}: (.*)$`, 'm'))
  const status = field('Status')
  const error = field('Error') ?? /^.*Exception: .*$/m.exec(output)?.[0]
  return {
    // Before Android 13 the intent is printed with its whole URL, and so with any secret in that.
    error: status ? null : (error?.replace(/ dat=(?:.*\}|.*)/, ' … }') ?? messages.gaveNoStatus()),
    activity: field('Activity'),
    state: field('LaunchState')?.match(/^(COLD|WARM|HOT|RELAUNCH)$/)?.[0] ?? null,
    startupMs: countOf(field('TotalTime')) || null,
    timedOut: status === 'timeout',
    warning: field('Warning'),
  }
}

/** Reads `query-activities --components`. */
export function parseComponents(output: string): string[] {
  return output.match(/^[\w.]+\/\S+$/gm) ?? []
}
