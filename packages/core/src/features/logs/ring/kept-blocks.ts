// How capture looks back along a log, whether its rows are in memory or only on disk.

import type { Details } from '../history/details.ts'
import type { LogHistory } from '../history/log-history.ts'
import type { StoredBlock } from '../history/stored-block.ts'
import type { LogBlock } from './block.ts'

/** A replay goes through the blocks in turn, and looks aside into those with the same stamps. */
const CACHED_BLOCKS = 4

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

/** The least recently used first. All logs share it, since a whole bench replays at once after a restart. */
const loaded = new Map<StoredBlock, { block: LogBlock; revision: number }>()

/** Reads a block from disk if it has left memory. The last few that were read are kept. */
export function loadBlock(kept: KeptBlock): LogBlock {
  if (!isOnDisk(kept)) return kept
  const known = loaded.get(kept)
  const block = known?.revision === kept.revision ? known.block : kept.load()
  loaded.delete(kept)
  loaded.set(kept, { block, revision: kept.revision })
  if (loaded.size > CACHED_BLOCKS) loaded.delete(loaded.keys().next().value ?? kept)
  return block
}
