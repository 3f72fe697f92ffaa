import { readingFile } from './file-access.ts'
import { type FrameAt, type FrameSummary, framesIn, readJson, unlessUnreadable } from './frame.ts'
import type { Edge, Segment } from './log-files.ts'
import type { Notes } from './records.ts'

export interface SegmentContent {
  blocks: FrameAt[]
  notes: Notes[]
}

export const edgeBefore = (rows: FrameSummary): Edge => ({
  seq: rows.firstSeq,
  entries: rows.entriesBefore,
  time: rows.firstTime,
  loggedAt: rows.firstLoggedAt,
})

export const edgeAfter = (rows: FrameSummary): Edge => ({
  seq: rows.firstSeq + rows.rowCount,
  entries: rows.entriesBefore + rows.entryCount,
  time: rows.lastTime,
  loggedAt: rows.lastLoggedAt,
})

/** The headers and notes that are whole, in the order of writing. It reads no block's sections. */
export function readSegment({ path, limitSeq }: Segment): SegmentContent {
  const content: SegmentContent = { blocks: [], notes: [] }
  unlessUnreadable(() =>
    readingFile(path, (readAt, size) => {
      // Notes are written with the block that follows them, and count only if that does.
      let notes: Notes | null = null
      for (const frame of framesIn(readAt, size())) {
        const { header, offset } = frame
        if (header.firstSeq + header.rowCount > limitSeq) return
        if (notes) content.notes.push(notes)
        notes = header.rowCount > 0 ? null : unlessUnreadable(() => readJson<Notes>(readAt, offset, header.sections))
        if (header.rowCount > 0) content.blocks.push(frame)
      }
    }),
  )
  return content
}
