// Works out from a log's files where it stands. It reads the last term's head and journal and the last segment, and no more.
import { LogBlock } from '../ring/block.ts'
import { Amendments } from './amendments.ts'
import { DetailsReader, type DetailsRecord } from './details.ts'
import { readingFile } from './file-access.ts'
import {
  type FrameAt,
  framesIn,
  type ReadAt,
  readAtOf,
  readJson,
  readSection,
  type SectionName,
  unlessUnreadable,
} from './frame.ts'
import { type Edge, type LogFiles, listFiles, type Segment } from './log-files.ts'
import { isSameMachineBoot } from './machine-boot.ts'
import type { Head, LogName, LogState, Notes } from './records.ts'
import { appendRows, type UnpackedRows, unpackShape, unpackStamps } from './row-unpacking.ts'
import { edgeAfter, readSegment } from './segment-reading.ts'

/** A writer may be overwriting the head as it is read. */
const HEAD_READS = 3

export interface UnsealedBlock {
  block: LogBlock
  entriesBefore: number
}

export interface RecoveredLog {
  /** null for a log that was never written, or of which nothing readable is left. */
  name: LogName | null
  head: Head | null
  state: LogState
  resume: Notes['resume'] | null
  floor: Edge
  segments: Segment[]
  sealedEnd: Edge
  /** In order. Rows between them are lost. */
  unsealed: UnsealedBlock[]
  /** Those of sealed rows that are in no segment yet. */
  amendments: Amendments
  /** After the last row that is known to have existed. */
  end: Edge
  /** The first number that nobody can have been told of. It is later than `end` if the last writer's head may be behind. */
  safeSeq: number
}

const readWhole = (path: string): Buffer | null =>
  unlessUnreadable(() => readingFile(path, (readAt, size) => readAt(0, size())))

function firstJsonIn<Value>(bytes: Buffer | null): Value | null {
  if (!bytes) return null
  const readAt = readAtOf(bytes)
  const [frame] = framesIn(readAt, bytes.length)
  if (frame?.offset !== 0) return null
  return unlessUnreadable(() => readJson<Value>(readAt, 0, frame.header.sections))
}

/** The latest that is whole, or else the copy with which a journal begins. */
export function readHead({ termFiles }: LogFiles): { head: Head; term: number; isCopy: boolean } | null {
  for (const term of new Set(termFiles.map((file) => file.term))) {
    const pathOf = (kind: string): string | undefined =>
      termFiles.find((file) => file.term === term && file.kind === kind)?.path
    const path = pathOf('head')
    for (let attempt = 0; path && attempt < HEAD_READS; attempt++) {
      const head = firstJsonIn<Head>(readWhole(path))
      if (head) return { head, term, isCopy: false }
    }
    const journal = pathOf('journal')
    const copy = journal && firstJsonIn<Notes>(readWhole(journal))?.head
    if (copy) return { head: copy, term, isCopy: true }
  }
  return null
}

function unpackFrame(readAt: ReadAt, { header, offset }: FrameAt, reader: DetailsReader): UnpackedRows {
  const section = (name: SectionName): Buffer => readSection(readAt, offset, header.sections, name)
  return {
    text: section('text'),
    shape: unpackShape(section('shape'), header.rowCount),
    stamps: unpackStamps(section('stamps'), header.rowCount),
    nanoseconds: section('nanoseconds'),
    details: reader.details(readJson<DetailsRecord>(readAt, offset, header.sections)),
  }
}

/** Adds to `log` the journal's rows that follow the sealed ones and lie before `limitSeq`. Gives its notes. */
function replayJournal(bytes: Buffer, limitSeq: number, log: RecoveredLog): Notes[] {
  const readAt = readAtOf(bytes)
  const reader = new DetailsReader()
  const allNotes: Notes[] = []
  for (const frame of framesIn(readAt, bytes.length)) {
    const { header, offset } = frame
    const after = edgeAfter(header)
    if (after.seq > limitSeq) break
    if (header.rowCount === 0) {
      const notes = unlessUnreadable(() => readJson<Notes>(readAt, offset, header.sections)) ?? {}
      reader.amend(notes.processes?.map(({ record }) => record) ?? [], notes.gaps ?? [])
      allNotes.push(notes)
    } else if (after.seq > log.end.seq) {
      const rows = unlessUnreadable(() => unpackFrame(readAt, frame, reader))
      if (!rows) continue
      const from = Math.max(0, log.end.seq - header.firstSeq)
      const last = log.unsealed.at(-1)?.block
      if (last?.endSeq !== header.firstSeq + from || !appendRows(last, rows, from)) {
        const block = new LogBlock(header.firstSeq + from)
        appendRows(block, rows, from)
        log.unsealed.push({ block, entriesBefore: after.entries - block.entryCount })
      }
      log.end = after
    }
  }
  return allNotes
}

/** The last sealed block's end, and the notes since that segment began. */
function readLastSegment(segments: readonly Segment[]): { end: Edge | null; notes: Notes[] } {
  for (const segment of segments.toReversed()) {
    const { blocks, notes } = readSegment(segment)
    const last = blocks.at(-1)
    if (last) return { end: edgeAfter(last.header), notes }
  }
  return { end: null, notes: [] }
}

/** `lastTerm` leaves out a term that the caller has just claimed. */
export function recoverLog(folder: string, lastTerm = Number.POSITIVE_INFINITY): RecoveredLog {
  const files = listFiles(folder)
  files.termFiles = files.termFiles.filter(({ term }) => term <= lastTerm)
  const latest = readHead(files)
  const head = latest?.head ?? null
  const headTerm = latest?.term ?? 0
  const journal = files.termFiles.find(({ kind }) => kind === 'journal')
  const journalBytes = journal && readWhole(journal.path)
  // A writer seals rows before it drops them from its journal, so segments that are listed after the journal miss none.
  const { segments: listed, floor } = listFiles(folder)
  const segments = listed
    .map((segment) =>
      head && segment.term < headTerm
        ? { ...segment, limitSeq: Math.min(segment.limitSeq, head.unsealedSeq) }
        : segment,
    )
    .filter(({ firstSeq, limitSeq }) => limitSeq > Math.max(firstSeq, floor.seq))
  const sealed = readLastSegment(segments)
  const sealedEnd = sealed.end && sealed.end.seq > floor.seq ? sealed.end : floor
  const log: RecoveredLog = {
    name: null,
    head,
    state: { boots: [], clearedSeq: 1, wholeFrom: null },
    resume: null,
    floor,
    segments,
    sealedEnd,
    unsealed: [],
    amendments: new Amendments(),
    end: sealedEnd,
    safeSeq: 1,
  }

  const limitSeq = head && journal && journal.term < headTerm ? head.resumedSeq : Number.POSITIVE_INFINITY
  const journalNotes = journalBytes ? replayJournal(journalBytes, limitSeq, log) : []
  const foundSeq = log.end.seq
  if (head && head.end.seq > foundSeq) log.end = head.end
  const isHeadSure =
    latest?.isCopy === false && (latest.head.machineBoot === null || isSameMachineBoot(latest.head.machineBoot))
  // A term tells nobody of a row before it has reserved numbers, so one with no reservation has used none.
  const unsure = files.termFiles.filter(({ term }) => (isHeadSure ? term > headTerm : term >= headTerm))
  log.safeSeq = Math.max(log.end.seq, ...unsure.map(({ reservedSeq }) => reservedSeq))

  for (const notes of [...sealed.notes, ...journalNotes]) {
    log.name = notes.name ?? notes.head ?? log.name
    log.state = notes.state ?? log.state
    if (notes.resume && notes.resume.seq <= foundSeq) log.resume = notes.resume
  }
  log.name = head ?? log.name
  log.state.boots = log.state.boots.filter(({ firstSeq }) => firstSeq <= log.end.seq)
  log.state.clearedSeq = Math.min(log.state.clearedSeq, log.end.seq)
  if (log.safeSeq > foundSeq) log.resume = null
  for (const { processes = [], gaps = [], dates = [] } of journalNotes) {
    log.amendments.add({
      processes: processes.filter(({ record, endSeq }) => record[0] < endSeq),
      gaps: gaps.filter(({ seq }) => seq < sealedEnd.seq),
      dates,
    })
  }
  log.amendments.dropBefore(floor.seq)
  return log
}
