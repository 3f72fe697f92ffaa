// A log as the panel's list reads it.

import type { StampForm } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import type { Row } from './rows.ts'
import type { CaptureState } from './status.ts'

/** All that makes a view. Equal ones share their matches, so a reloaded page or a second window finds them scanned. */
export interface View {
  /** A fault in it is an error with the span of the characters at fault. */
  query: string
  matchCase: boolean
  app: string | null
  /** A cursor: the view was cleared up to this row. One of another log clears nothing. */
  after: string | null
}

/** Which parts of a line an opened file really gave. */
export interface WrittenForm {
  stamp: StampForm
  hasPid: boolean
  hasTid: boolean
}

export type ShownRow = Row & { loggedAt: number; written?: WrittenForm }

export interface WindowRequest {
  view: View
  /** A time means the first row at that time or later. */
  at: 'end' | { seq: number } | { share: number } | { loggedAt: number } | { stamp: number }
  /** How many rows to give on each side of that one. */
  before: number
  after: number
  /** For a paused panel: later rows are counted, and not shown. */
  frozenAt: number | null
  /** The `version` of the last answer. With it, the answer waits for a change. */
  seen: number | null
  /** Only rows that have come since the view was opened are still scanned. */
  isCancelled?: boolean
}

export interface LogWindow {
  /** What the log's cursors start with. */
  logId: string
  /** null while the view is being scanned. */
  version: number | null
  /** The share that has been scanned. null once all has. */
  progress: number | null
  /** They are from the unbroken stretch around the wanted row that has been scanned. */
  rows: ShownRow[]
  /** The `loggedAt` of the nearest unscanned row on each side of that stretch. null where there is none. */
  scanned: { from: number | null; to: number | null }
  /** These count among the view's rows that have been found. */
  firstIndex: number
  anchorIndex: number
  total: number
  heldBack: number
  matchingEntries: number
  heldEntries: number
  evictedEntries: number
  firstSeq: number
  /** null for an empty log, and until it is known. */
  oldestLoggedAt: number | null
  /** The last row that the view has reached, and so the last to select, clear or pause at. */
  lastSeq: number
  zone: string | null
  state: CaptureState
  problem: Message | null
  /** Why rows are not being stored, though the settings ask for that. */
  notStored: Message | null
}

export interface FindRequest extends Pick<WindowRequest, 'view' | 'frozenAt'> {
  text: string
  /** A row's number. */
  boundary: number
}

export interface Hits {
  count: number
  /** How many come before the boundary. */
  before: number
  /** The rows of the two beside the boundary, and of the first and the last. */
  nearest: number[]
  firstSeq: number
}

export type ExportFormat = 'threadtime' | 'jsonl'

export interface ExportRequest {
  view: View
  format: ExportFormat
  /** Only these rows, in order, with both ends of each range. Without it, the whole view. */
  ranges?: readonly (readonly [first: number, last: number])[]
  /** A person who copies lines gets them as they are shown. A file has no command or URL. */
  isCopy?: boolean
}

export interface ExportChunk {
  text: string
  progress: number
}
