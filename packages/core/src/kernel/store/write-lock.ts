// SQLite's own wait for a lock stops the whole process, anew for each statement, however long the holder has been stuck.

import { DroidDeckError } from '../error.ts'
import { messages } from '../messages.ts'

/** A holder that commits nothing for this long is taken to be suspended. */
const STUCK_AFTER_MS = 1000
/** While other processes do commit. */
const LONGEST_WAIT_MS = 5000
const PAUSE_MS = 2
const NEVER_NOTIFIED = new Int32Array(new SharedArrayBuffer(4))

export function isBusy(error: unknown): boolean {
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === 5
}

export class StoreLockedError extends DroidDeckError {
  constructor(path: string) {
    super('STORAGE_FAILED', messages.locked({ path }))
  }
}

/** For a write that a later occasion does as well. Says whether it was made. */
export function unlessLocked(write: () => void): boolean {
  try {
    write()
    return true
  } catch (error) {
    if (error instanceof StoreLockedError) return false
    throw error
  }
}

/** Waits for the lock while its holder makes progress. Once a holder has been found stuck, nothing waits for it again. */
export class WriteLock {
  mayWait = true
  readonly #path: string
  readonly #commits: () => number | null
  #stuck: { commits: number | null } | null = null

  /** `commits` changes whenever another process commits. */
  constructor(path: string, commits: () => number | null) {
    this.#path = path
    this.#commits = commits
  }

  /** `attempt` must have no effect when it fails for the lock. */
  take<Result>(attempt: () => Result): Result {
    const startedAt = performance.now()
    let progress: { commits: number | null; at: number } | undefined
    for (;;) {
      try {
        const result = attempt()
        this.#stuck = null
        return result
      } catch (error) {
        if (!isBusy(error)) throw error
      }
      const commits = this.#commits()
      const now = performance.now()
      if (progress?.commits !== commits) progress = { commits, at: now }
      if (now - progress.at > STUCK_AFTER_MS) this.#stuck = { commits }
      if (!this.mayWait || this.#stuck?.commits === commits || now - startedAt > LONGEST_WAIT_MS) {
        throw new StoreLockedError(this.#path)
      }
      Atomics.wait(NEVER_NOTIFIED, 0, 0, PAUSE_MS)
    }
  }
}
