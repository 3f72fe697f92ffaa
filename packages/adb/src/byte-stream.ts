/** Gets bytes that are valid only during the call. While a promise that it returns is pending, the peer is held back. */
export type ChunkConsumer = (chunk: Buffer) => Promise<unknown> | undefined

/**
 * Bytes to and from a peer, such as a service on a device. It has one reader at a time, and the peer is held back while
 * nobody reads. When the signal that it was opened with aborts, it closes and the reader gets the signal's reason.
 *
 * adb does not tell a service that has finished from a link that dropped: both are an end. Nor has it a half-close.
 */
export interface ByteStream extends Disposable {
  /** Exactly `length` bytes, or null if the stream ends first. */
  read(length: number): Promise<Buffer | null>
  /** Gives `consume` all that comes, without copying it, until the stream ends or `isDone` holds after a chunk. */
  forEachChunk(consume: ChunkConsumer, isDone?: () => boolean): Promise<void>
  /** Resolves once the data has left or the stream has closed. The reader is the one to learn of a close. */
  write(...pieces: [...Uint8Array[], Uint8Array]): Promise<void>
  /** Closes after what was written has left. */
  end(): void
  close(): void
}
