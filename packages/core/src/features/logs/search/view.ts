import type { DeviceZone } from '@droiddeck/android'
import pLimit from 'p-limit'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { BLOCK_ROWS, type LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import type { WrittenForms } from '../ring/written-forms.ts'
import type { LogFilter } from './filter.ts'
import { MatchList } from './match-list.ts'

/** A step's length follows its cost, so that a slow query can stop on time and a fast one takes whole blocks. */
const STEP_TARGET_MS = 20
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
  readonly #mask = Buffer.allocUnsafeSlow(BLOCK_ROWS)
  readonly #inTurn = pLimit(1)
  #stepRows = 256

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
    return this.#inTurn(() => this.#scan(new Pacer(signal), performance.now() + budgetMs))
  }

  /** What has been found so far. It stays as it is while the ring moves on. */
  snapshot(): MatchList {
    const matches = this.#source.ring.blocks.map((block) => {
      const { rows = NO_ROWS, markers = [] } = this.#scans.get(block) ?? {}
      return { block, rows, markers }
    })
    return new MatchList(matches)
  }

  async #scan(pacer: Pacer, deadline: number): Promise<number | null> {
    const blocks = this.#source.ring.blocks.filter((block) => block.endSeq > this.#fromSeq).reverse()
    const now = this.#source.agesFrom()
    for (const [done, block] of blocks.entries()) {
      let scan = this.#validScan(block, now)
      for (const end = block.rowCount; scan.nextRow < end; ) {
        const startedAt = performance.now()
        if (startedAt > deadline) return done / blocks.length
        const mask = this.#mask.subarray(0, Math.min(this.#stepRows, end - scan.nextRow)).fill(1)
        const { zone, forms } = this.#source
        const { cutsTypedInput } = this.filter
        await this.filter.select({ block, from: scan.nextRow, mask, now, zone, forms, cutsTypedInput, pacer })
        scan = extend(scan, block, mask)
        this.#scans.set(block, scan)
        const isQuick = performance.now() - startedAt < STEP_TARGET_MS
        this.#stepRows = Math.min(BLOCK_ROWS, Math.ceil(this.#stepRows * (isQuick ? 2 : 0.5)))
        if (pacer.isDue) await pacer.pause()
      }
    }
    return null
  }

  #validScan(block: LogBlock, now: number): Scan {
    const scan = this.#scans.get(block)
    const isRevised = this.filter.isRevisable && scan?.revision !== block.revision
    if (scan && !isRevised && scan.gapRevision === block.gapRevision) {
      const isAged = Math.abs(now - scan.now) > AGE_RECHECK_MS && this.filter.hasAged(block, scan.now, now)
      if (!isAged || scan.nextRow < block.rowCount - this.#stepRows) return scan
    }
    const nextRow = Math.max(0, this.#fromSeq - block.firstSeq)
    return { rows: NO_ROWS, markers: [], nextRow, revision: block.revision, gapRevision: block.gapRevision, now }
  }
}

const EVERY_ROW = Uint16Array.from({ length: BLOCK_ROWS }, (_, row) => row)
const scratch = new Uint16Array(BLOCK_ROWS)

function extendRows(rows: Uint16Array, from: number, mask: Uint8Array): Uint16Array {
  const first = mask.indexOf(1)
  if (first < 0) return rows
  if (rows.length === from && !mask.includes(0)) return EVERY_ROW.subarray(0, from + mask.length)
  let count = rows.length
  scratch.set(rows)
  for (let index = first; index < mask.length; index++) {
    // Without a branch, which would be mispredicted half the time.
    scratch[count] = from + index
    count += mask[index] ?? 0
  }
  return scratch.slice(0, count)
}

function extend(scan: Scan, block: LogBlock, mask: Uint8Array): Scan {
  const from = scan.nextRow
  const markers = [...scan.markers, ...[...block.markers.keys()].filter((row) => mask[row - from] === 1)]
  return { ...scan, rows: extendRows(scan.rows, from, mask), markers, nextRow: from + mask.length }
}
