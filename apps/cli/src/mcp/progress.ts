import { describeProgress, type Progress } from '@droiddeck/core'
import type { ProgressToken, ServerNotification } from '@modelcontextprotocol/sdk/types.js'

/** Clients give up on a call that is silent for a minute, and a wait or an approval may take longer. */
const HEARTBEAT_MS = 10_000

interface ProgressReporter {
  report(progress: Progress): void
  stop(): void
}

/** MCP wants a number that only grows, while each step counts from 0. So the number counts reports, and the words tell. */
export function progressReporter(
  progressToken: ProgressToken | undefined,
  send: (notification: ServerNotification) => Promise<void>,
): ProgressReporter {
  let count = 0
  let message = 'Working…'
  const notify = (): void => {
    if (progressToken === undefined) return
    // A client that has gone cancels the call as well.
    send({ method: 'notifications/progress', params: { progressToken, progress: ++count, message } }).catch(() => null)
  }
  const heartbeat = setInterval(notify, HEARTBEAT_MS)
  return {
    report(progress) {
      message = describeProgress(progress)
      notify()
    },
    stop: () => clearInterval(heartbeat),
  }
}
