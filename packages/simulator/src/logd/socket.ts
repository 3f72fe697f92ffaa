/** Linux's default send buffer, net.core.wmem_default. */
const SEND_BUFFER_BYTES = 212_992
const SHARED_INFO_BYTES = 320
const SK_BUFF_BYTES = 256

/** The kernel charges for the allocation and not for the data, so 278 short writes fit, or 26 of 4 KB. */
const chargeFor = (length: number): number =>
  Math.max(512, 2 ** (32 - Math.clz32(length + SHARED_INFO_BYTES - 1))) + SK_BUFF_BYTES

/** What has been written to a Unix socket and not yet read. */
export class SocketQueue<Message> {
  readonly #lengthOf: (message: Message) => number
  readonly #messages: Message[] = []
  #charged = 0

  constructor(lengthOf: (message: Message) => number) {
    this.#lengthOf = lengthOf
  }

  get isFull(): boolean {
    return this.#charged >= SEND_BUFFER_BYTES
  }

  get unread(): readonly Message[] {
    return this.#messages
  }

  push(message: Message): void {
    this.#messages.push(message)
    this.#charged += chargeFor(this.#lengthOf(message))
  }

  take(count = this.#messages.length): Message[] {
    const taken = this.#messages.splice(0, count)
    for (const message of taken) this.#charged -= chargeFor(this.#lengthOf(message))
    return taken
  }
}
