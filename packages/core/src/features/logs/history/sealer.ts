// Packs full blocks in a thread of its own, which reads them in shared memory.
import { Worker } from 'node:worker_threads'
import { type PackedRows, packRows, type RowColumns } from './row-packing.ts'

/** A thread takes about 10 MB, and a quiet bench seals a block in an hour. */
const IDLE_MS = 10_000
/** Beyond this the caller packs a block itself. That uses a second core, and bounds the blocks that wait, however many devices flood. */
const MAX_WAITING = 2

let threadFile: URL | null = null
let thread: SealThread | null = null

class SealThread {
  readonly #worker: Worker
  /** In the order of the answers. */
  readonly #waiting: ((packed: PackedRows | null) => void)[] = []
  readonly #idle = setTimeout(() => this.#endIfIdle(), IDLE_MS).unref()

  constructor(file: URL) {
    this.#worker = new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: 2 } })
    this.#worker.on('message', (packed: PackedRows) => {
      this.#waiting.shift()?.(packed)
      if (this.#waiting.length === 0) this.#worker.unref()
      this.#idle.refresh()
    })
    this.#worker.on('error', () => {
      threadFile = null
      if (thread === this) thread = null
      for (const answer of this.#waiting.splice(0)) answer(null)
    })
  }

  get isBusy(): boolean {
    return this.#waiting.length >= MAX_WAITING
  }

  /** null if the thread has failed. */
  pack(columns: RowColumns): Promise<PackedRows | null> {
    this.#worker.ref()
    this.#worker.postMessage(columns)
    return new Promise((resolve) => this.#waiting.push(resolve))
  }

  #endIfIdle(): void {
    if (this.#waiting.length > 0) return
    if (thread === this) thread = null
    void this.#worker.terminate()
  }
}

/** Without it, blocks are packed in the calling thread. */
export function useSealThread(): void {
  threadFile = new URL(import.meta.url.endsWith('.ts') ? './seal-thread.ts' : './seal-thread.mjs', import.meta.url)
}

/** It reads the rows only after the caller has returned. */
export async function packInBackground(columns: RowColumns): Promise<PackedRows> {
  await Promise.resolve()
  thread ??= threadFile && new SealThread(threadFile)
  const packed = thread && !thread.isBusy ? await thread.pack(columns) : null
  return packed ?? packRows(columns, 'sealed')
}
