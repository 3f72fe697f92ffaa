import { lineOf } from '../lines.ts'
import type { Failure, Notice, Reply, ScriptEvent, WorkerOptions } from '../protocol.ts'

const FLUSH_MS = 10
export const MAX_DEPTH = 200
const TOO_DEEP = `A value is nested more than ${MAX_DEPTH} deep, and was left out.`

export class WorkerFailure extends Error {
  readonly kind: Failure['kind']

  constructor(kind: Failure['kind'], message: string) {
    super(message)
    this.kind = kind
  }
}

/** JSON.stringify, and the host, would run out of stack. */
export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (value === null || typeof value !== 'object') return false
  return room === 0 || Object.values(value).some((item) => isTooDeep(item, room - 1))
}

type Happening = Pick<ScriptEvent, 'type' | 'payload' | 'level'>

function bounded(happening: Happening, data: Buffer | null, maxBytes: number): Omit<ScriptEvent, 'seq' | 'time'> {
  if (isTooDeep(happening.payload)) return { ...happening, payload: TOO_DEEP, truncated: true }
  const text = typeof happening.payload === 'string' ? happening.payload : JSON.stringify(happening.payload)
  const textBytes = Buffer.byteLength(text)
  const originalBytes = textBytes + (data?.length ?? 0)
  const kept = data && { data: data.toString('base64', 0, Math.max(0, maxBytes - textBytes)) }
  if (originalBytes <= maxBytes) return { ...happening, ...kept }
  const start = (): string => new TextDecoder().decode(Buffer.from(text).subarray(0, maxBytes), { stream: true })
  return {
    ...happening,
    ...kept,
    payload: textBytes > maxBytes ? start() : happening.payload,
    truncated: true,
    originalBytes,
  }
}

/** All that goes to the host. Of a script's events it holds no more than the host would keep. */
export class Outbox {
  readonly #options: WorkerOptions
  readonly #waiting = new Map<string, ScriptEvent[]>()
  #timer: NodeJS.Timeout | null = null

  constructor(options: WorkerOptions) {
    this.#options = options
  }

  /** Gives the function that takes one script's events. */
  eventsOf(script: string): (happening: Happening, data: Buffer | null) => void {
    const { eventBufferSize, maxEventDataBytes } = this.#options
    let seq = 0
    return (happening, data) => {
      const events = this.#waiting.get(script) ?? []
      events.push({ seq: ++seq, time: new Date().toISOString(), ...bounded(happening, data, maxEventDataBytes) })
      if (events.length > eventBufferSize) events.shift()
      this.#waiting.set(script, events)
      this.#timer ??= setTimeout(() => this.#flushWhenRead(), FLUSH_MS)
    }
  }

  send(message: Notice | Reply): void {
    this.#flush()
    process.stdout.write(lineOf(message))
  }

  #flushWhenRead(): void {
    if (process.stdout.writableNeedDrain) this.#timer?.refresh()
    else this.#flush()
  }

  #flush(): void {
    if (this.#timer) clearTimeout(this.#timer)
    this.#timer = null
    for (const [script, events] of this.#waiting) process.stdout.write(lineOf({ notice: 'events', script, events }))
    this.#waiting.clear()
  }
}
