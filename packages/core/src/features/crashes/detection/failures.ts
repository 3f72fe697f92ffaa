import type { Message } from '@droiddeck/messages'
import { toDroidDeckError } from '../../../kernel/error.ts'
import { StoreLockedError } from '../../../kernel/store/write-lock.ts'
import { messages } from '../messages.ts'

const WORDINGS = {
  store: messages.notStored,
  details: messages.detailsMissing,
  dropbox: messages.dropboxNotRead,
  'exit-info': messages.exitInfoNotRead,
}

type Stage = keyof typeof WORDINGS

export interface Failure {
  stage: Stage
  message: Message
}

/** The latest failure of each stage of a watcher, until that stage succeeds. */
export class Failures {
  timesLockedOut = 0
  readonly #byStage = new Map<Stage, Message>()
  readonly #onFailure: () => void

  constructor(onFailure: () => void) {
    this.#onFailure = onFailure
  }

  get all(): Failure[] {
    return [...this.#byStage].map(([stage, message]) => ({ stage, message }))
  }

  of(stage: Stage): Message | undefined {
    return this.#byStage.get(stage)
  }

  /** Says whether `work` succeeded. It throws only the signal's reason. */
  async attempt(stage: Stage, work: () => Promise<void>, signal?: AbortSignal): Promise<boolean> {
    try {
      await work()
      this.#byStage.delete(stage)
      return true
    } catch (cause) {
      signal?.throwIfAborted()
      if (cause instanceof StoreLockedError) this.timesLockedOut++
      this.#byStage.set(stage, WORDINGS[stage]({ reason: toDroidDeckError(cause).wording }))
      this.#onFailure()
      return false
    }
  }
}
