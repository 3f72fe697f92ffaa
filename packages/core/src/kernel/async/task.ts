import { addAbortListener, setMaxListeners } from 'node:events'

/** Background work that runs until it ends or is stopped. */
export class Task {
  readonly #controller = new AbortController()
  readonly #ended: Promise<void>

  /** `work` handles the failures it expects. Any other is a bug, which is reported and takes nothing else down. */
  constructor(work: (signal: AbortSignal) => Promise<void>) {
    const { signal } = this.#controller
    setMaxListeners(0, signal)
    this.#ended = work(signal).catch((error: unknown) => {
      if (!signal.aborted) console.error('DroidDeck: a background task failed.', error)
    })
  }

  stop(): Promise<void> {
    this.#controller.abort()
    return this.#ended
  }
}

/** Settles as `work` does, or throws the signal's reason first. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(signal.reason))
    if (signal.aborted) reject(signal.reason)
    work.then(resolve, reject).finally(() => listening[Symbol.dispose]())
  })
}
