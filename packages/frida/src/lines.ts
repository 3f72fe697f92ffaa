// The JSON lines of protocol.ts.
import type { Notice, Reply, Request } from './protocol.ts'

/** readline also breaks lines at U+2028 and U+2029, which JSON leaves as they are. */
export function lineOf(message: Request | Reply | Notice): string {
  return `${JSON.stringify(message).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`
}

type Check = (value: unknown) => boolean

const isText: Check = (value) => typeof value === 'string'
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0
const having =
  (fields: Record<string, Check>): Check =>
  (value) =>
    Object.entries(fields).every(([name, check]) => check(Object(value)[name]))

const isEvent = having({ seq: isCount, time: isText, type: isText })
const isFailure = having({ kind: isText, message: isText })

const NOTICES = new Map<unknown, Check>(
  Object.entries({
    ready: having({ version: isText }),
    unavailable: having({ message: isText }),
    spawned: having({ session: isText, pid: isCount, name: isText }),
    resumed: having({ session: isText }),
    events: having({ script: isText, events: (events) => Array.isArray(events) && events.every(isEvent) }),
    destroyed: having({ script: isText }),
    detached: having({ session: isText, reason: isText, crash: (crash) => crash === null || isText(crash) }),
  } satisfies Record<Notice['notice'], Check>),
)

/** null for what a native library has printed among the worker's lines, even if that is JSON. */
export function parseWorkerLine(line: string): Notice | Reply | null {
  let message: Record<string, unknown>
  try {
    message = Object(JSON.parse(line))
  } catch {
    return null
  }
  const isOurs =
    'notice' in message
      ? NOTICES.get(message.notice)?.(message)
      : isCount(message.id) && ('error' in message ? isFailure(message.error) : 'result' in message)
  return isOurs ? (message as Notice | Reply) : null
}
