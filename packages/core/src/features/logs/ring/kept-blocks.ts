// How capture looks back along a log, whether its rows are in memory or only on disk.

import type { Details } from '../history/details.ts'
import type { LogHistory } from '../history/log-history.ts'
import type { StoredBlock } from '../history/stored-block.ts'
import type { LogBlock } from './block.ts'

/** A replay goes through the blocks in turn, and looks aside into those with the same stamps. */
const CACHED_BLOCKS = 3
const CACHE_MS = 500

export type KeptBlock = LogBlock | StoredBlock

export const isOnDisk = (block: KeptBlock): block is StoredBlock => 'load' in block

/** Whether it only stands for stored rows that cannot be read. Damage shows once the block has been loaded. */
export const isLost = (block: KeptBlock): boolean => isOnDisk(block) && block.isLost

/** Its processes and markers, without its entries being read. */
export function detailsOf(block: KeptBlock): Pick<Details, 'processes' | 'markers'> {
  return isOnDisk(block) ? block.details() : { processes: block.processes.values, markers: block.markers }
}

/** From the newest back. It reads no more of the history's index than it is asked for. */
export function* storedBlocksBefore(history: LogHistory, endSeq: number): Generator<StoredBlock> {
  let before = endSeq
  for (let count = 8; before > history.firstSeq; count *= 4) {
    const blocks = history.lastBlocks(count)
    for (const block of blocks.toReversed()) {
      if (block.firstSeq >= before) continue
      before = block.firstSeq
      yield block
    }
    if (blocks.length < count) return
  }
}

/** Keeps the stored blocks that were last read, for as long as they are in use. */
export class BlockLoader {
  /** By first row, the least recently used first. */
  readonly #loaded = new Map<number, { block: LogBlock; revision: number }>()
  #timer: NodeJS.Timeout | undefined

  load(kept: KeptBlock): LogBlock {
    if (!isOnDisk(kept)) return kept
    const { firstSeq, revision } = kept
    const loaded = this.#loaded
    const known = loaded.get(firstSeq)
    const block = known?.revision === revision ? known.block : kept.load()
    loaded.delete(firstSeq)
    loaded.set(firstSeq, { block, revision })
    if (loaded.size > CACHED_BLOCKS) loaded.delete(loaded.keys().next().value ?? firstSeq)
    this.#timer ??= setTimeout(() => loaded.clear(), CACHE_MS).unref()
    this.#timer.refresh()
    return block
  }
}
