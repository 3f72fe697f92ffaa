import pLimit from 'p-limit'
import PQueue from 'p-queue'
import { unlessAborted } from '../../../kernel/async/task.ts'

export interface QueuedInput<Sent, Result> {
  /** Whether `send` reads the screen first. */
  readsFirst: boolean
  send(): Promise<Sent>
  observe(sent: Sent): Promise<Result>
}

/** Sends a device's inputs one at a time. Observing one can take 10 s, so only an input that reads first waits for that. */
export class InputQueue {
  readonly #oneAtATime = pLimit(1)
  readonly #observing = new PQueue()
  #count = 0

  /** While the count stays the same, nobody has driven the screen through DroidDeck. */
  get count(): number {
    return this.#count
  }

  /** For a person's gesture, which waits for no agent's input. */
  countUnqueued(): void {
    this.#count++
  }

  async add<Sent, Result>(input: QueuedInput<Sent, Result>, signal: AbortSignal): Promise<Result> {
    const sending = this.#oneAtATime(async () => {
      if (input.readsFirst) await this.#observing.onIdle()
      signal.throwIfAborted()
      const sent = await input.send().finally(() => this.#count++)
      // The promise is wrapped, so that the next input does not wait for it.
      return { observed: this.#observing.add(() => input.observe(sent)) }
    })
    return unlessAborted(
      sending.then(({ observed }) => observed),
      signal,
    )
  }
}
