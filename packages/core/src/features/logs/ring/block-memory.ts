// A block is never reused, since a search may still be reading it, so only a collection frees one. A log that is all in
// memory has shared buffers, which search threads read in place. V8 does not count those, so it is told of their garbage
// in batches. A log with a history has ordinary buffers, and needs none of this.

const BATCH_BYTES = 40 * 1024 * 1024
/** A buffer over this size starts a collection by itself. Its pages are never touched, so it takes no memory. */
const TRIGGER_BYTES = 65 * 1024 * 1024

let garbageBytes = 0

export function noteSharedGarbage(bytes: number): void {
  garbageBytes += bytes
  if (garbageBytes < BATCH_BYTES) return
  garbageBytes = 0
  Buffer.allocUnsafeSlow(TRIGGER_BYTES)
}
