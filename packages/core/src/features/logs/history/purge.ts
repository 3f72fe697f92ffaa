// Erases the rows of a log before a time. The caller has claimed a term, so no writer goes on with them in its memory.
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PRIVATE_FILE, removeFile } from './file-access.ts'
import { HEADER_BYTES } from './frame.ts'
import { type Edge, listFiles, raiseFloor, segmentPath } from './log-files.ts'
import type { LogHistory } from './log-history.ts'
import { encodeRowFrame } from './row-frame.ts'
import { edgeBefore } from './segment-reading.ts'
import type { StoredBlock } from './stored-block.ts'
import type { Term } from './term.ts'
import { entriesAmong } from './unsealed-rows.ts'

export interface Cut {
  /** Before the first row that stays. */
  floor: Edge
  /** The block that has rows on both sides, and the floor before it. */
  within: { block: StoredBlock; floor: Edge } | null
}

/** Where the rows that were logged before a time end. */
export function findCut(history: LogHistory, before: number): Cut {
  let { maxTime: time, lastLoggedAt: loggedAt } = history.evicted
  for (const block of history.blocks) {
    if (block.lastLoggedAt < before) {
      time = Math.max(time, block.maxTime)
      loggedAt = block.lastLoggedAt
      continue
    }
    const floor = { ...edgeBefore(block), time, loggedAt }
    const rows = block.load()
    const row = rows.loggedAt.findIndex((at) => at >= before)
    if (row <= 0 || block.isLost) return { floor, within: null }
    const exact = {
      seq: block.firstSeq + row,
      entries: block.entriesBefore + entriesAmong(rows, 0, row),
      time: Math.max(time, ...rows.times.subarray(0, row)),
      loggedAt: rows.loggedAt[row - 1] ?? 0,
    }
    return { floor: exact, within: { block, floor } }
  }
  return { floor: { ...history.end, time, loggedAt }, within: null }
}

/** Copies a segment from the cut on, as a segment of the same term. The old one then has no row that counts. */
function copyRest(term: Term, block: StoredBlock, floor: Edge): void {
  const { location } = block
  const segment = listFiles(term.folder).segments.find(({ path }) => path === location?.path)
  if (!location || !segment || segment.firstSeq >= floor.seq) return
  const rows = block.load()
  const from = floor.seq - block.firstSeq
  const request = { block: rows, from, to: rows.rowCount, entriesBefore: floor.entries, capturedAt: block.capturedAt }
  const first = block.isLost ? [] : [encodeRowFrame(request, 'sealed').bytes]
  const frameBytes = location.sections.reduce((sum, length, index) => (index % 3 ? sum : sum + length), HEADER_BYTES)
  const rest = readFileSync(segment.path).subarray(location.offset + frameBytes)
  const partial = join(term.folder, `${term.number}.partial`)
  try {
    writeFileSync(partial, Buffer.concat([...first, rest]), { mode: PRIVATE_FILE })
    renameSync(partial, segmentPath(term.folder, floor.seq, segment.term))
  } finally {
    removeFile(partial)
  }
}

/** Removes the sealed rows below the cut. The term's writer then leaves those of the journal behind. */
export function cutSegments(term: Term, history: LogHistory, { floor, within }: Cut): void {
  const { folder } = term
  const removeUnused = (seq: number): void => {
    const used = new Set(history.blocksFrom(seq).map(({ location }) => location?.path))
    for (const { path, firstSeq, limitSeq } of listFiles(folder).segments)
      if (!used.has(path) && (firstSeq < seq || limitSeq <= firstSeq || seq === history.endSeq)) removeFile(path)
  }
  // Whole segments go first, which makes room for the copy on a full disk.
  const whole = within?.floor ?? floor
  raiseFloor(folder, whole)
  removeUnused(whole.seq)
  const [first] = history.blocksFrom(floor.seq).filter(({ isLost }) => !isLost)
  const oldPath = first?.location?.path
  if (first) copyRest(term, first, first.firstSeq > floor.seq ? edgeBefore(first) : floor)
  raiseFloor(folder, floor)
  const old = listFiles(folder).segments.find(({ path }) => path === oldPath)
  if (old && old.firstSeq < floor.seq) removeFile(old.path)
}
