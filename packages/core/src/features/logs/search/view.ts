import type { DeviceZone } from '@droiddeck/android'
import pLimit from 'p-limit'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import type { WrittenForms } from '../ring/written-forms.ts'
import type { LogFilter } from './filter.ts'
import { MatchList } from './match-list.ts'
import { scanBlocks } from './scan.ts'

const BATCH_BLOCKS = 16
const AGE_RECHECK_MS = 500

export interface SearchedLog {
  readonly ring: LogRing
  readonly zone: DeviceZone
  readonly forms?: WrittenForms
  /** The time on the device's clock. */
  now(): number
  /** The present on the clock of the rows' `loggedAt`, from which `age:` counts back. */
  agesFrom(): number
}

interface Scan {
  rows: Uint16Array
  markers: readonly number[]
  nextRow: number
  revision: number
  gapRevision: number
  /** The source's `agesFrom` when the scan began. */
  now: number
}

const NO_ROWS = new Uint16Array(0)

/** The rows of a ring that match a filter. It scans only when asked to, so a view that nobody reads costs nothing. */
export class LogView {
  readonly filter: LogFilter
  readonly #source: SearchedLog
  readonly #fromSeq: number
  readonly #scans = new WeakMap<LogBlock, Scan>()
  readonly #inTurn = pLimit(1)

  constructor(source: SearchedLog, filter: LogFilter, fromSeq: number) {
    this.#source = source
    this.filter = filter
    this.#fromSeq = fromSeq
  }

  /**
   * Scans what is new or outdated, the newest blocks first. Gives null once every row that the ring had at the call is
   * scanned, or the share that is done if the time runs out first.
   */
  advance(signal: AbortSignal, budgetMs = Number.POSITIVE_INFINITY): Promise<number | null> {
    return this.#inTurn(() => this.#scan(signal, performance.now() + budgetMs))
  }

  /** What has been found so far. It stays as it is while the ring moves on. */
  snapshot(): MatchList {
    const matches = this.#source.ring.blocks.map((block) => {
      const { rows = NO_ROWS, markers = [] } = this.#scans.get(block) ?? {}
      return { block, rows, markers }
    })
    return new MatchList(matches)
  }

  async #scan(signal: AbortSignal, deadline: number): Promise<number | null> {
    const blocks = this.#source.ring.blocks.filter((block) => block.endSeq > this.#fromSeq).reverse()
    const now = this.#source.agesFrom()
    const { zone, forms } = this.#source
    const pacer = new Pacer(signal)
    for (let done = 0; done < blocks.length; done += BATCH_BLOCKS) {
      const parts = blocks.slice(done, done + BATCH_BLOCKS).flatMap((block) => {
        const scan = this.#validScan(block, now)
        return scan.nextRow < block.rowCount ? { block, from: scan.nextRow, to: block.rowCount, scan } : []
      })
      if (parts.length === 0) continue
      if (performance.now() > deadline) return done / blocks.length
      const found = await scanBlocks(this.filter, { zone, forms, now }, parts, signal)
      for (const [index, { block, to, scan }] of parts.entries()) {
        this.#scans.set(block, this.#extend(scan, block, to, found[index] ?? NO_ROWS, now))
      }
      if (pacer.isDue) await pacer.pause()
    }
    return null
  }

  #extend(scan: Scan, block: LogBlock, to: number, found: Uint16Array, now: number): Scan {
    const entries = scan.rows.length === 0 ? found : Uint16Array.of(...scan.rows, ...found)
    const shown = [...block.markers].flatMap(([row, marker]) => {
      if (row < scan.nextRow || row >= to) return []
      const repeatedSeq = marker.kind === 'gap' ? (marker.repeatedSeq ?? 0) : 0
      const isScanned = repeatedSeq >= Math.max(block.firstSeq, this.#fromSeq)
      const repeatedMatches = isScanned ? entries.includes(repeatedSeq - block.firstSeq) : null
      const times = { time: block.time(row), loggedAt: block.loggedAt[row] ?? 0 }
      return this.filter.showsMarker(marker, times, now, repeatedMatches) ? row : []
    })
    const rows = shown.length === 0 ? entries : Uint16Array.of(...entries, ...shown).sort()
    return { ...scan, rows, markers: [...scan.markers, ...shown], nextRow: to }
  }

  #validScan(block: LogBlock, now: number): Scan {
    const scan = this.#scans.get(block)
    const isRevised = this.filter.isRevisable && scan?.revision !== block.revision
    if (scan && !isRevised && scan.gapRevision === block.gapRevision) {
      if (Math.abs(now - scan.now) <= AGE_RECHECK_MS || !this.filter.dependsOnTime) return scan
      const gapEnds = [...block.markers.values()].flatMap((marker) => (marker.kind === 'gap' ? marker.endedAt : []))
      const oldest = Math.min(block.loggedAt[0] ?? 0, ...gapEnds)
      const newest = Math.max(block.loggedAt[block.rowCount - 1] ?? 0, ...gapEnds)
      if (!this.filter.hasAged(oldest, newest, scan.now, now)) return scan
    }
    const nextRow = Math.max(0, this.#fromSeq - block.firstSeq)
    return { rows: NO_ROWS, markers: [], nextRow, revision: block.revision, gapRevision: block.gapRevision, now }
  }
}
