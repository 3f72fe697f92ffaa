// Reads one sealed block from plain data, so that any thread can.
import { LogBlock } from '../ring/block.ts'
import { addNames } from '../search/gram-bitmap.ts'
import { type BlockAmendments, decodeDates } from './amendments.ts'
import { type Details, DetailsReader, type DetailsRecord } from './details.ts'
import { readingFile } from './file-access.ts'
import { readJson, readSection, type SectionName, unlessUnreadable } from './frame.ts'
import { appendRows, type Shape, type Stamps, uidsOf, unpackShape, unpackStamps } from './row-unpacking.ts'

export interface BlockLocation {
  path: string
  offset: number
  sections: readonly number[]
  firstSeq: number
  rowCount: number
  amendments: BlockAmendments | null
}

/** Each method reads the file anew. All but `grams` throw UnreadableBlock for damage, or a file that has expired. */
export class BlockFile {
  readonly #location: BlockLocation

  constructor(location: BlockLocation) {
    this.#location = location
  }

  /** The bitmap of the text's n-grams. null if it has none, or that is damaged. */
  grams(): Uint8Array | null {
    const bitmap = unlessUnreadable(() => this.#section('grams'))
    if (!bitmap?.length) return null
    if (this.#location.amendments) addNames(bitmap, this.#location.amendments.processes)
    return bitmap
  }

  /** The entries' payloads end to end: a priority, a tag, a NUL, a message and a NUL. */
  text(): Buffer {
    return this.#section('text')
  }

  shape(): Shape {
    return unpackShape(this.#section('shape'), this.#location.rowCount)
  }

  /** Each entry's, from its header. */
  uids(): Int32Array {
    return uidsOf(this.shape())
  }

  stamps(): Stamps {
    const { rowCount, amendments } = this.#location
    const stamps = unpackStamps(this.#section('stamps'), rowCount)
    if (amendments?.dates) decodeDates(amendments.dates, stamps)
    return stamps
  }

  details(): Details {
    const { path, offset, sections, amendments } = this.#location
    const reader = new DetailsReader()
    const details = reader.details(readingFile(path, (readAt) => readJson<DetailsRecord>(readAt, offset, sections)))
    if (amendments) reader.amend(amendments.processes, amendments.gaps)
    if (amendments?.dates && details.markers.size > 0) {
      const { loggedAt } = this.stamps()
      for (const [row, times] of details.markerTimes) times.loggedAt = loggedAt[row] ?? 0
    }
    return details
  }

  toLogBlock(): LogBlock {
    const rows = {
      text: this.text(),
      shape: this.shape(),
      stamps: this.stamps(),
      nanoseconds: this.#section('nanoseconds'),
      details: this.details(),
    }
    const block = new LogBlock(this.#location.firstSeq)
    appendRows(block, rows)
    return block
  }

  #section(name: SectionName): Buffer {
    const { path, offset, sections } = this.#location
    return readingFile(path, (readAt) => readSection(readAt, offset, sections, name))
  }
}
