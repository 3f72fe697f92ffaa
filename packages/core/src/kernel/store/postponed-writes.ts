import { toDroidDeckError } from '../error.ts'
import type { Store } from './store.ts'
import { StoreLockedError } from './write-lock.ts'

const RETRY_MS = 100
const SLICE_MS = 10
const MAX_POSTPONED = 100_000

function warn(reason: string): void {
  console.error(`DroidDeck: the ledger lacks an entry. ${reason}`)
}

/** Writes that may not fail a call. They are made in order: at once, or when another process has freed the store. */
export class PostponedWrites {
  readonly #store: Store
  readonly #writes: (() => void)[] = []
  #timer: NodeJS.Timeout | undefined

  constructor(store: Store) {
    this.#store = store
  }

  /** `write` is one statement or one transaction, since it may be tried again. */
  add(write: () => void): void {
    if (this.#writes.length >= MAX_POSTPONED) warn(new StoreLockedError(this.#store.path).message)
    else this.#writes.push(write)
    this.#writeFor(SLICE_MS)
  }

  close(): void {
    this.#writeFor(Number.POSITIVE_INFINITY)
    clearTimeout(this.#timer)
    if (this.#writes.splice(0).length > 0) warn(new StoreLockedError(this.#store.path).message)
  }

  #writeFor(milliseconds: number): void {
    const until = performance.now() + milliseconds
    let isLocked = false
    for (let write = this.#writes[0]; write && !isLocked && performance.now() < until; write = this.#writes[0]) {
      try {
        write()
      } catch (error) {
        isLocked = error instanceof StoreLockedError
        if (!isLocked) warn(toDroidDeckError(error).message)
      }
      if (!isLocked) this.#writes.shift()
    }
    clearTimeout(this.#timer)
    if (this.#writes.length === 0) return
    const goOn = (): void => this.#store.withoutWaiting(() => this.#writeFor(SLICE_MS))
    this.#timer = setTimeout(goOn, isLocked ? RETRY_MS : 0).unref()
  }
}
