import type { Socket } from 'node:net'

/** Reading pauses above this much unread data, which in turn stops the peer. */
const HIGH_WATER_BYTES = 256 * 1024

/** A socket read on demand. When the signal aborts, the socket closes and whatever waits on it throws the reason. */
export class Connection {
  readonly #socket: Socket
  readonly #signal: AbortSignal | undefined
  readonly #chunks: Buffer[] = []
  #unread = 0
  #closed = false
  #wake: (() => void) | null = null
  /** Why the socket failed, if it did. Readers see only an end, since what that means depends on where it falls. */
  failure: NodeJS.ErrnoException | null = null

  constructor(socket: Socket, signal?: AbortSignal) {
    this.#socket = socket
    this.#signal = signal
    const close = (): void => this.close()
    // Without this, a packet sent in two writes waits 40 ms for an acknowledgement.
    socket.setNoDelay(true)
    socket.on('data', (chunk: Buffer) => {
      this.#chunks.push(chunk)
      this.#unread += chunk.length
      if (this.#unread > HIGH_WATER_BYTES) socket.pause()
      this.#wake?.()
    })
    socket.on('error', (error) => {
      this.failure = error
    })
    socket.on('close', () => {
      signal?.removeEventListener('abort', close)
      this.#closed = true
      this.#wake?.()
    })
    signal?.addEventListener('abort', close)
    if (signal?.aborted) close()
  }

  /** Between one and `limit` bytes, or null at the end. */
  async readSome(limit: number): Promise<Buffer | null> {
    for (;;) {
      this.#signal?.throwIfAborted()
      const chunk = this.#chunks[0]
      if (chunk) {
        if (chunk.length > limit) this.#chunks[0] = chunk.subarray(limit)
        else this.#chunks.shift()
        this.#unread -= Math.min(chunk.length, limit)
        return chunk.subarray(0, limit)
      }
      if (this.#closed) return null
      this.#socket.resume()
      await new Promise<void>((resolve) => {
        this.#wake = resolve
      })
    }
  }

  /** Exactly `length` bytes, or null if the connection ends first. */
  async read(length: number): Promise<Buffer | null> {
    const pieces: Buffer[] = []
    for (let missing = length; missing > 0; ) {
      const piece = await this.readSome(missing)
      if (!piece) return null
      if (piece.length === length) return piece
      pieces.push(piece)
      missing -= piece.length
    }
    return Buffer.concat(pieces)
  }

  /** Resolves once the data has left or the socket has closed. The reader is the one to learn of a close. */
  write(data: Uint8Array): Promise<void> {
    return new Promise((resolve) => this.#socket.write(data, () => resolve()))
  }

  /** Closes after what was written has left. */
  end(): void {
    this.#socket.destroySoon()
  }

  close(): void {
    this.#socket.destroy()
  }
}
