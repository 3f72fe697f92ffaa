import { connect, type Socket } from 'node:net'
import type { ServerAddress } from './address.ts'
import type { ByteStream, ChunkConsumer } from './byte-stream.ts'

/** Reading pauses above this much unread data, which in turn stops the peer. */
const HIGH_WATER_BYTES = 256 * 1024
const KEEP_ALIVE_MS = 5000

/** Every socket reads into this one buffer. A new one for each read leaves tens of megabytes of garbage during ingest. */
const sharedReadBuffer = Buffer.allocUnsafeSlow(256 * 1024)

/** A socket read on demand. */
export class Connection implements ByteStream {
  readonly #socket: Socket
  readonly #signal: AbortSignal | undefined
  readonly #chunks: Buffer[] = []
  #unread = 0
  #closed = false
  #wake: (() => void) | null = null
  /** Takes chunks as they come, in place of the queue. */
  #passThrough: ((chunk: Buffer) => void) | null = null
  /** Why the socket failed, if it did. Readers see only an end, since what that means depends on where it falls. */
  failure: NodeJS.ErrnoException | null = null

  /** `peer` is an address to connect to, or a socket that a server has accepted. */
  constructor(peer: ServerAddress | Socket, signal?: AbortSignal) {
    const callback = (length: number): boolean => {
      this.#receive(sharedReadBuffer.subarray(0, length))
      return true
    }
    const socket =
      'on' in peer
        ? peer.on('data', (chunk: Buffer) => this.#receive(chunk))
        : connect({ ...peer, onread: { buffer: sharedReadBuffer, callback } })
    this.#socket = socket
    this.#signal = signal
    const close = (): void => this.close()
    // Without this, a packet sent in two writes waits 40 ms for an acknowledgement.
    socket.setNoDelay(true)
    // A NAT or VPN may drop a quiet stream without a word, which would then look live for ever.
    socket.setKeepAlive(true, KEEP_ALIVE_MS)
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

  async read(length: number): Promise<Buffer | null> {
    this.#signal?.throwIfAborted()
    while (this.#unread < length) {
      if (this.#closed) return null
      await this.#nextEvent()
    }
    const pieces: Buffer[] = []
    for (let missing = length; missing > 0; missing -= pieces.at(-1)?.length ?? missing)
      pieces.push(this.#take(missing))
    return Buffer.concat(pieces)
  }

  async forEachChunk(consume: ChunkConsumer, isDone: () => boolean = () => false): Promise<void> {
    let held: Promise<unknown> | undefined
    const passThrough = (chunk: Buffer): void => {
      try {
        held = consume(chunk)
      } catch (error) {
        held = Promise.reject(error)
      }
      if (!held && !isDone()) return
      this.#passThrough = null
      // What came meanwhile would have to be copied.
      this.#socket.pause()
      this.#wake?.()
    }
    try {
      while (held || this.#unread > 0 || !this.#closed) {
        await held
        held = undefined
        this.#signal?.throwIfAborted()
        if (isDone()) return
        if (this.#unread > 0) passThrough(this.#take(this.#unread))
        else if (!this.#closed) {
          this.#passThrough = passThrough
          await this.#nextEvent()
        }
      }
    } finally {
      this.#passThrough = null
    }
  }

  write(...pieces: [...Uint8Array[], Uint8Array]): Promise<void> {
    return new Promise((resolve) => {
      this.#socket.cork()
      for (const [index, piece] of pieces.entries()) {
        this.#socket.write(piece, index === pieces.length - 1 ? () => resolve() : undefined)
      }
      this.#socket.uncork()
    })
  }

  end(): void {
    this.#socket.destroySoon()
  }

  close(): void {
    this.#socket.destroy()
  }

  [Symbol.dispose](): void {
    this.close()
  }

  #receive(chunk: Buffer): void {
    if (this.#passThrough) {
      this.#passThrough(chunk)
      return
    }
    this.#chunks.push(Buffer.from(chunk))
    this.#unread += chunk.length
    if (this.#unread > HIGH_WATER_BYTES) this.#socket.pause()
    this.#wake?.()
  }

  #take(limit: number): Buffer {
    const chunk = this.#chunks.shift() ?? Buffer.alloc(0)
    if (chunk.length > limit) this.#chunks.unshift(chunk.subarray(limit))
    this.#unread -= Math.min(chunk.length, limit)
    return chunk.subarray(0, limit)
  }

  async #nextEvent(): Promise<void> {
    this.#socket.resume()
    await new Promise<void>((resolve) => {
      this.#wake = resolve
    })
    this.#signal?.throwIfAborted()
  }
}
