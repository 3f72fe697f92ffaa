import { randomUUID } from 'node:crypto'
import type { Device } from '../../features/devices/service.ts'
import type { Caller } from '../caller.ts'
import { Changes } from '../changes.ts'
import { DroidDeckError } from '../error.ts'
import type { Detail, Review } from '../tool.ts'
import { type Effect, Refusal } from './policy.ts'

export const ANSWER_WITHIN_MS = 5 * 60_000
export const GRANT_MS = 15 * 60_000
/** A page that reloads is gone for a moment. */
const RELOAD_MS = 3000
const MAX_PENDING = 50
const MAX_REVIEW_CHARS = 1_000_000

export interface Question {
  caller: Caller
  tool: string
  effect: 'interact' | 'change'
  device: Device | null
  summary: string
  review: Review
}

export type Answer = { allow: true } | { allow: false; reason: string }

interface DeviceLabel {
  serial: string
  model: string | null
  simulated: boolean
}

export interface PendingApproval extends Pick<Question, 'tool' | 'effect' | 'summary'> {
  id: string
  caller: string
  device: DeviceLabel | null
  details: readonly Detail[]
  loss: string | null
  /** Not a time, since a browser on another machine has another clock. */
  leftMs: number
}

export interface GrantSummary {
  id: string
  caller: string
  device: DeviceLabel
  leftMs: number
}

interface Pending {
  question: Question
  expiresAt: number
  answer: Answer | 'granted' | null
}

interface Grant {
  caller: Caller
  device: Device
  expiresAt: number
}

function labelOf({ serial, facts, simulated }: Device): DeviceLabel {
  return { serial, model: facts?.properties.get('ro.product.model') ?? null, simulated }
}

/** The questions that wait for a person in the panel, and the grants that their answers gave. */
export class Approvals {
  readonly changes = new Changes()
  readonly #pending = new Map<string, Pending>()
  readonly #grants = new Map<string, Grant>()
  #watchers = 0
  #lastWatchedAt = Number.NEGATIVE_INFINITY

  /** For a panel. While one watches, there is someone to ask. */
  async *watch(signal: AbortSignal): AsyncGenerator<{ pending: PendingApproval[]; grants: GrantSummary[] }> {
    signal.throwIfAborted()
    this.#watchers++
    // Not in a `finally`: a generator that nobody resumes never gets there.
    signal.addEventListener('abort', () => {
      this.#watchers--
      this.#lastWatchedAt = Date.now()
    })
    yield* this.changes.values(() => this.#overview(), signal)
  }

  requireAnswerer(effect: Effect): void {
    if (this.#watchers > 0 || Date.now() - this.#lastWatchedAt < RELOAD_MS) return
    const ways = `Run droiddeck with the same config and keep its panel open, or set approvalMode: {${effect}: allow}.`
    const message = `This needs a person's approval, and no panel is open to ask in. Nothing ran. ${ways}`
    throw new Refusal('unavailable', 'APPROVAL_UNAVAILABLE', message)
  }

  isGranted(caller: Caller, device: Device | null): boolean {
    return [...this.#grants.values()].some(
      (grant) => grant.caller.id === caller.id && grant.device === device && grant.expiresAt > Date.now(),
    )
  }

  /** Resolves only if the call may run. */
  async ask(question: Question, signal: AbortSignal): Promise<'allowed' | 'granted'> {
    this.#checkLimits(question)
    const [id, pending]: [string, Pending] = [
      randomUUID(),
      { question, expiresAt: Date.now() + ANSWER_WITHIN_MS, answer: null },
    ]
    this.#pending.set(id, pending)
    this.changes.notify()
    try {
      await this.changes.until(() => pending.answer !== null, signal, ANSWER_WITHIN_MS)
    } finally {
      this.#pending.delete(id)
      this.changes.notify()
    }
    const { answer } = pending
    if (answer === null) throw new Refusal('expired', 'APPROVAL_DENIED', 'Nobody answered in 5 minutes. Nothing ran.')
    if (answer === 'granted') return answer
    if (answer.allow) return 'allowed'
    const reason = answer.reason ? ` Their reason: ${answer.reason}` : ''
    throw new Refusal('denied', 'APPROVAL_DENIED', `The person denied this call. Nothing ran.${reason}`)
  }

  /** The first answer counts. Says whether this was it. */
  answer(id: string, answer: Answer): boolean {
    const pending = this.#pending.get(id)
    // A timer stands still while the machine sleeps.
    if (!pending || pending.answer || pending.expiresAt < Date.now()) return false
    pending.answer = answer
    const { caller, device, effect } = pending.question
    if (answer.allow && effect === 'interact' && device) this.#grant(caller, device)
    this.changes.notify()
    return true
  }

  revoke(id: string): void {
    this.#grants.delete(id)
    this.changes.notify()
  }

  #grant(caller: Caller, device: Device): void {
    for (const [id, grant] of this.#grants) {
      const isReplaced = grant.caller.id === caller.id && grant.device === device
      if (isReplaced || grant.expiresAt <= Date.now()) this.#grants.delete(id)
    }
    this.#grants.set(randomUUID(), { caller, device, expiresAt: Date.now() + GRANT_MS })
    for (const other of this.#pending.values()) {
      const { question } = other
      if (question.effect === 'interact' && this.isGranted(question.caller, question.device)) other.answer ??= 'granted'
    }
  }

  #checkLimits({ review }: Question): void {
    if (this.#pending.size >= MAX_PENDING) {
      throw new DroidDeckError('LIMIT_EXCEEDED', `${MAX_PENDING} calls already wait for approval. Wait for those.`)
    }
    const chars = review.details.flatMap(({ values }) => values).reduce((sum, value) => sum + value.length, 0)
    if (chars > MAX_REVIEW_CHARS) {
      const message =
        'A person is shown a call in full, in 1,000,000 characters at most. Split this one, or send a file.'
      throw new DroidDeckError('LIMIT_EXCEEDED', message)
    }
  }

  #overview(): { pending: PendingApproval[]; grants: GrantSummary[] } {
    const now = Date.now()
    const pending = [...this.#pending].flatMap(([id, { question, expiresAt, answer }]) => {
      const { caller, tool, effect, summary, device, review } = question
      const shown = { details: review.details, loss: review.loss ?? null, device: device && labelOf(device) }
      return answer ? [] : { id, caller: caller.name, tool, effect, summary, ...shown, leftMs: expiresAt - now }
    })
    const grants = [...this.#grants].flatMap(([id, { caller, device, expiresAt }]) =>
      expiresAt > now ? { id, caller: caller.name, device: labelOf(device), leftMs: expiresAt - now } : [],
    )
    return { pending, grants }
  }
}
