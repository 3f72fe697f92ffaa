// Calls in both directions over a channel, with streams, abort signals, error codes and message ids.
// Comlink and birpc carry neither signals nor back-pressure, and tRPC needs a transport of its own for each channel.
import { addAbortListener, setMaxListeners } from 'node:events'
import { decodeMessages, encodeMessages } from '@droiddeck/messages'
import type { Channel } from './channel.ts'
import { receiveError, type SentError, sendError } from './sent-error.ts'

/** Arguments are plain data or signals. The first signal cancels the call, and any other is only passed on. */
type Methods<Api> = Record<keyof Api, (...args: never[]) => unknown>
type Result<Method> = Method extends (...args: never[]) => infer Given ? Awaited<Given> : never
type Item<Method> = Result<Method> extends AsyncIterable<infer Value> ? Value : never

type Frame = { id: number } & (
  | { type: 'call'; method: string; args: unknown; signals: number[]; aborted: number[] }
  | { type: 'tell'; method: string; args: unknown }
  | { type: 'abort'; position: number; reason: SentError }
  | { type: 'next' | 'cancel' }
  | Answer
)

type Answer = { type: 'item' | 'result'; value: unknown } | { type: 'error'; error: SentError }

interface Incoming {
  /** By the argument's position. */
  signals: Map<number, AbortController>
  iterator: AsyncIterator<unknown> | null
}

interface Outgoing {
  answer: PromiseWithResolvers<IteratorResult<unknown>>
  listeners: Disposable[]
}

export class Rpc<Remote extends Methods<Remote>> {
  readonly #channel: Channel
  readonly #local: object
  readonly #closedError: () => Error
  readonly #closing = new AbortController()
  readonly #incoming = new Map<number, Incoming>()
  readonly #outgoing = new Map<number, Outgoing>()
  #lastId = 0

  /** `local` has the methods that the other end may call. `closedError` is what calls end with once the channel has closed. */
  constructor(channel: Channel, local: object, closedError: () => Error) {
    this.#channel = channel
    this.#local = local
    this.#closedError = closedError
    setMaxListeners(0, this.#closing.signal)
    channel.listen(
      (frame) => this.#receive(frame as Frame),
      () => this.close(),
    )
  }

  get closed(): AbortSignal {
    return this.#closing.signal
  }

  async call<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Result<Remote[Name]>> {
    const { answer } = this.#start(++this.#lastId, method, args)
    return (await answer.promise).value as Result<Remote[Name]>
  }

  /** For a method that takes no signal, gives nothing and cannot fail. No answer comes. */
  tell<Name extends keyof Remote & string>(method: Name, ...args: Parameters<Remote[Name]>): void {
    this.#send({ type: 'tell', id: 0, method, args: encodeMessages(args) })
  }

  /** The other end makes an item only when it is asked for one. */
  async *stream<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): AsyncGenerator<Item<Remote[Name]>, void> {
    const id = ++this.#lastId
    const call = this.#start(id, method, args)
    try {
      for (let step = await call.answer.promise; !step.done; ) {
        const answer = Promise.withResolvers<IteratorResult<unknown>>()
        call.answer = answer
        // The call may fail while the consumer is busy, or has left.
        answer.promise.catch(() => undefined)
        yield step.value as Item<Remote[Name]>
        if (this.#outgoing.has(id)) this.#send({ type: 'next', id })
        step = await answer.promise
      }
    } finally {
      if (this.#forget(id)) this.#send({ type: 'cancel', id })
    }
  }

  close(): void {
    if (this.closed.aborted) return
    const error = this.#closedError()
    this.#closing.abort(error)
    this.#channel.close()
    for (const id of [...this.#outgoing.keys()]) this.#forget(id)?.answer.reject(error)
    for (const id of [...this.#incoming.keys()]) this.#cancel(id, error)
  }

  #send(frame: Frame): void {
    if (!this.closed.aborted) this.#channel.send(frame)
  }

  #start(id: number, method: string, args: readonly unknown[]): Outgoing {
    const signals = args.flatMap((arg, position) => (arg instanceof AbortSignal ? { signal: arg, position } : []))
    signals[0]?.signal.throwIfAborted()
    this.closed.throwIfAborted()
    this.#send({
      type: 'call',
      id,
      method,
      args: encodeMessages(args.map((arg) => (arg instanceof AbortSignal ? null : arg))),
      signals: signals.map(({ position }) => position),
      aborted: signals.filter(({ signal }) => signal.aborted).map(({ position }) => position),
    })
    const listeners = signals.map(({ signal, position }, index) =>
      addAbortListener(signal, () => {
        this.#send({ type: 'abort', id, position, reason: sendError(signal.reason) })
        if (index > 0) return
        this.#send({ type: 'cancel', id })
        this.#forget(id)?.answer.reject(signal.reason)
      }),
    )
    const call = { answer: Promise.withResolvers<IteratorResult<unknown>>(), listeners }
    this.#outgoing.set(id, call)
    return call
  }

  #forget(id: number): Outgoing | undefined {
    const call = this.#outgoing.get(id)
    this.#outgoing.delete(id)
    for (const listener of call?.listeners ?? []) listener[Symbol.dispose]()
    return call
  }

  #receive(frame: Frame): void {
    if (this.closed.aborted) return
    const { id } = frame
    switch (frame.type) {
      case 'call':
        void this.#serve(frame)
        break
      case 'tell':
        this.#run(frame.method, decodeMessages(frame.args))
        break
      case 'next':
        void this.#answer(id, () => this.#incoming.get(id)?.iterator?.next())
        break
      case 'abort':
        this.#incoming.get(id)?.signals.get(frame.position)?.abort(receiveError(frame.reason))
        break
      case 'cancel':
        this.#cancel(id)
        break
      case 'item':
        this.#outgoing.get(id)?.answer.resolve({ done: false, value: decodeMessages(frame.value) })
        break
      case 'result':
        this.#forget(id)?.answer.resolve({ done: true, value: decodeMessages(frame.value) })
        break
      case 'error':
        this.#forget(id)?.answer.reject(receiveError(frame.error))
    }
  }

  #run(method: string, args: unknown[]): unknown {
    return Reflect.apply(Reflect.get(this.#local, method), this.#local, args)
  }

  #serve({ id, method, args: sent, signals, aborted }: Extract<Frame, { type: 'call' }>): Promise<void> {
    const call: Incoming = { signals: new Map(), iterator: null }
    const args = decodeMessages<unknown[]>(sent)
    for (const position of signals) {
      const controller = new AbortController()
      setMaxListeners(0, controller.signal)
      if (aborted.includes(position)) controller.abort()
      call.signals.set(position, controller)
      args[position] = controller.signal
    }
    this.#incoming.set(id, call)
    return this.#answer(id, async () => {
      const result = this.#run(method, args)
      if (!(Symbol.asyncIterator in Object(result))) return { done: true, value: await result }
      call.iterator = (result as AsyncIterable<unknown>)[Symbol.asyncIterator]()
      return call.iterator.next()
    })
  }

  async #answer(id: number, step: () => Promise<IteratorResult<unknown>> | undefined): Promise<void> {
    try {
      const stepped = await step()
      if (!stepped || !this.#incoming.has(id)) return
      this.#send({ type: stepped.done ? 'result' : 'item', id, value: encodeMessages(stepped.value) })
      if (stepped.done) this.#incoming.delete(id)
    } catch (error) {
      if (this.#incoming.has(id)) this.#send({ type: 'error', id, error: sendError(error) })
      this.#cancel(id, error)
    }
  }

  #cancel(id: number, reason?: unknown): void {
    const call = this.#incoming.get(id)
    this.#incoming.delete(id)
    const [first] = call?.signals.values() ?? []
    first?.abort(reason)
    // Nobody is left to be told how the stream's clean-up went.
    call?.iterator?.return?.().catch(() => undefined)
  }
}
