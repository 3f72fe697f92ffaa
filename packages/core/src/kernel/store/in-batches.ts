import { setTimeout as sleep } from 'node:timers/promises'

const BATCH_ROWS = 2000
/** Longer than a process that waits for the write lock pauses between its tries. */
const PAUSE_MS = 5

/**
 * For a deletion of any size, which must not keep other processes from writing. `deleteSome` is one transaction, and
 * gives how many rows it took.
 */
export async function inBatches(deleteSome: (limit: number) => number, signal: AbortSignal): Promise<void> {
  for (; ; await sleep(PAUSE_MS)) {
    signal.throwIfAborted()
    if (deleteSome(BATCH_ROWS) < BATCH_ROWS) return
  }
}
