import { randomUUID } from 'node:crypto'
import { sentences, type Text } from '@droiddeck/messages'
import { Changes } from '../async/changes.ts'
import type { Caller } from '../calls/caller.ts'
import type { TargetDevice } from '../calls/target-device.ts'
import { DroidDeckError } from '../error.ts'
import { type Answer, type Asker, type Question, questionText } from './asker.ts'
import { messages } from './messages.ts'
import { Refusal } from './refusal.ts'
import type { Detail } from './review.ts'

export const ANSWER_WITHIN_MS = 5 * 60_000
export const GRANT_MS = 15 * 60_000
/** A page that reloads is gone for a moment. */
const RELOAD_MS = 3000
const MAX_PENDING = 50
const MAX_REVIEW_CHARS = 1_000_000

interface DeviceLabel {
  serial: string
  model: string | null
  simulated: boolean
}

export interface PendingApproval extends Pick<Question, 'tool' | 'effect' | 'givesGrant' | 'summary'> {
  id: string
  caller: Text
  device: DeviceLabel | null
  details: readonly Detail[]
  loss: Text | null
  /** The host whose own dialog asks, or null if the panel does. */
  answeredIn: string | null
  /** Not a time, since a browser on another machine has another clock. */
  leftMs: number
}

export interface GrantSummary {
  id: string
  caller: Text
  device: DeviceLabel
  leftMs: number
}

interface Pending {
  question: Question
  expiresAt: number
  asker: Asker | null
  answer: Answer | 'granted' | 'unavailable' | null
}

interface Grant {
  caller: Caller
  device: TargetDevice
  expiresAt: number
}

function labelOf({ serial, model, simulated }: TargetDevice): DeviceLabel {
  return { serial, model, simulated }
}

function unavailable(asker: Asker | undefined, way: Text): Refusal {
  const usesPanel = asker?.yieldsToPanel ?? true
  const obstacle = asker && (asker.obstacle ?? messages.hostHasNobody({ host: asker.place }))
  const reason = obstacle && usesPanel ? messages.noPanelAnd({ obstacle }) : (obstacle ?? messages.noPanel())
  const wayToPanel = usesPanel && (asker?.wayToPanel ?? messages.wayToPanel())
  return new Refusal(
    'unavailable',
    'APPROVAL_UNAVAILABLE',
    sentences(messages.nobodyToAsk({ reason }), wayToPanel, way),
  )
}

export function checkReviewSize(values: readonly Text[]): void {
  if (values.reduce((sum, value) => sum + String(value).length, 0) <= MAX_REVIEW_CHARS) return
  throw new DroidDeckError('LIMIT_EXCEEDED', messages.reviewTooLong())
}

/** The questions that wait for a person, and the grants that their answers gave. */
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

  get isAsking(): boolean {
    return this.#pending.size > 0
  }

  get hasPanel(): boolean {
    return this.#watchers > 0 || Date.now() - this.#lastWatchedAt < RELOAD_MS
  }

  /** Who is to be asked: the agent's host, or with null the panel. It throws if there is nobody. */
  answererFor(asker: Asker | undefined, way: Text): Asker | null {
    if (this.hasPanel && (asker?.yieldsToPanel ?? true)) return null
    if (asker && !asker.obstacle) return asker
    throw unavailable(asker, way)
  }

  isGranted(caller: Caller, device: TargetDevice | null): boolean {
    return [...this.#grants.values()].some(
      (grant) => grant.caller.id === caller.id && grant.device === device && grant.expiresAt > Date.now(),
    )
  }

  /** Resolves only if the call may run. `way` says what would let it run with nobody to ask. */
  async ask(
    question: Question,
    offered: Asker | undefined,
    way: Text,
    signal: AbortSignal,
  ): Promise<'allowed' | 'granted'> {
    this.#checkLimits(question)
    const id = randomUUID()
    const over = new AbortController()
    const asker = this.answererFor(offered, way)
    const pending: Pending = { question, asker, expiresAt: Date.now() + ANSWER_WITHIN_MS, answer: null }
    this.#pending.set(id, pending)
    this.changes.notify()
    const askHost = (host: Asker): void => {
      pending.asker = host
      // A host that fails to ask has not been answered.
      const asked = host.ask(questionText(question), over.signal).catch(() => null)
      void asked.then((answer) => this.#settle(pending, answer ?? 'unavailable'))
    }
    if (asker) askHost(asker)
    // If the panel is closed meanwhile, the host is asked after all.
    const handOver = setInterval(() => {
      if (!pending.asker && !this.hasPanel && offered && !offered.obstacle) askHost(offered)
    }, 1000)
    try {
      await this.changes.until(() => pending.answer !== null, signal, ANSWER_WITHIN_MS)
    } finally {
      clearInterval(handOver)
      this.#pending.delete(id)
      pending.expiresAt = 0
      over.abort()
      this.changes.notify()
    }
    const { answer } = pending
    if (answer === null) throw new Refusal('expired', 'APPROVAL_DENIED', messages.expired())
    if (answer === 'unavailable') throw unavailable(offered, way)
    if (answer === 'granted') return answer
    if (answer.allow) return 'allowed'
    if (answer.isDismissed) throw new Refusal('denied', 'APPROVAL_DENIED', messages.dismissed())
    const reason = answer.reason && messages.theirReason({ reason: answer.reason })
    throw new Refusal('denied', 'APPROVAL_DENIED', sentences(messages.denied(), reason))
  }

  /** From the panel. The first answer counts, and this says whether it was that. */
  answer(id: string, answer: Answer): boolean {
    const pending = this.#pending.get(id)
    return pending?.asker === null && this.#settle(pending, answer)
  }

  /** For an agent that is gone. */
  revokeAll(callerId: string): void {
    for (const [id, { caller }] of this.#grants) if (caller.id === callerId) this.revoke(id)
  }

  revoke(id: string): void {
    this.#grants.delete(id)
    this.changes.notify()
  }

  #settle(pending: Pending, answer: Answer | 'unavailable'): boolean {
    // A timer stands still while the machine sleeps.
    if (pending.answer || pending.expiresAt < Date.now()) return false
    pending.answer = answer
    const { caller, device, givesGrant } = pending.question
    if (answer !== 'unavailable' && answer.allow && givesGrant && device) this.#grant(caller, device)
    this.changes.notify()
    return true
  }

  #grant(caller: Caller, device: TargetDevice): void {
    for (const [id, grant] of this.#grants) {
      const isReplaced = grant.caller.id === caller.id && grant.device === device
      if (isReplaced || grant.expiresAt <= Date.now()) this.#grants.delete(id)
    }
    this.#grants.set(randomUUID(), { caller, device, expiresAt: Date.now() + GRANT_MS })
    for (const other of this.#pending.values()) {
      const { question } = other
      if (question.givesGrant && this.isGranted(question.caller, question.device)) other.answer ??= 'granted'
    }
  }

  #checkLimits({ review }: Question): void {
    if (this.#pending.size >= MAX_PENDING) {
      throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooManyPending({ count: MAX_PENDING }))
    }
    checkReviewSize(review.details.flatMap(({ values }) => values))
  }

  #overview(): { pending: PendingApproval[]; grants: GrantSummary[] } {
    const now = Date.now()
    const pending = [...this.#pending].flatMap(([id, { question, asker, expiresAt, answer }]) => {
      const { caller, tool, effect, givesGrant, summary, device, review } = question
      const shown = {
        answeredIn: asker?.place ?? null,
        details: review.details,
        loss: review.loss ?? null,
        device: device && labelOf(device),
      }
      return answer
        ? []
        : { id, caller: caller.name, tool, effect, givesGrant, summary, ...shown, leftMs: expiresAt - now }
    })
    const grants = [...this.#grants].flatMap(([id, { caller, device, expiresAt }]) =>
      expiresAt > now ? { id, caller: caller.name, device: labelOf(device), leftMs: expiresAt - now } : [],
    )
    return { pending, grants }
  }
}
