/** Lets others wait for, or listen to, changes of one thing. */
export class Changes {
  readonly #listeners = new Set<() => void>()
  #version = 0

  get version(): number {
    return this.#version
  }

  notify(): void {
    this.#version++
    for (const listener of [...this.#listeners]) listener()
  }

  /** For what takes another's place, and whose versions must go on rising. */
  skipTo(version: number): void {
    this.#version = Math.max(this.#version, version)
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Yields what `read` gives, now and after changes. Changes that come while the consumer is busy count as one. */
  async *values<Value>(read: () => Value, signal: AbortSignal): AsyncGenerator<Value> {
    for (;;) {
      const seen = this.#version
      yield read()
      await this.until(() => this.#version !== seen, signal)
    }
  }

  /** Waits until `condition` holds, and says whether it does. Throws the signal's reason if that aborts first. */
  until(condition: () => boolean, signal: AbortSignal, timeoutMs?: number): Promise<boolean> {
    if (signal.aborted) return Promise.reject(signal.reason)
    if (condition()) return Promise.resolve(true)
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        stopListening()
        clearTimeout(timer)
        signal.removeEventListener('abort', finish)
        if (signal.aborted) reject(signal.reason)
        else resolve(condition())
      }
      const stopListening = this.listen(() => condition() && finish())
      const timer = timeoutMs === undefined ? undefined : setTimeout(finish, Math.max(0, timeoutMs))
      signal.addEventListener('abort', finish)
    })
  }
}
