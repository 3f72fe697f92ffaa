// A block is never reused, since a search may still be reading it, so only a full collection frees one. V8 runs one for
// every few megabytes of buffers, which under a flood is every second, and holds up all devices' calls. It does not
// count shared buffers. So blocks are those, and it is told of the garbage in batches.

const BATCH_BYTES = 40 * 1024 * 1024
/** A buffer over this size starts a collection by itself. Its pages are never touched, so it takes no memory. */
const TRIGGER_BYTES = 65 * 1024 * 1024

let garbageBytes = 0

export const blockMemory = (bytes: number): ArrayBufferLike => new SharedArrayBuffer(bytes)

export function noteGarbage(bytes: number): void {
  garbageBytes += bytes
  if (garbageBytes < BATCH_BYTES) return
  garbageBytes = 0
  Buffer.allocUnsafeSlow(TRIGGER_BYTES)
}
