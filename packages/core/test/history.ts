// Writes a history as capture does, and remembers what was written.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { EntryScanner, encodeEntry } from '@droiddeck/android'
import { expect, onTestFinished } from 'vitest'
import { HistoryFolder } from '../src/features/logs/history/history-folder.ts'
import type { HistoryWriter } from '../src/features/logs/history/history-writer.ts'
import type { LogHistory } from '../src/features/logs/history/log-history.ts'
import type { DeviceFacts } from '../src/features/logs/history/records.ts'
import { LogBlock } from '../src/features/logs/ring/block.ts'
import type { GapMarker, Marker } from '../src/features/logs/ring/markers.ts'
import type { LoggedProcess } from '../src/features/logs/store/rows.ts'

export const START = Date.UTC(2026, 5, 1)
const LIMITS = { days: 7, sizeMb: 4096 }

export function newHistory(limits = LIMITS, dataDir = mkdtempSync(join(tmpdir(), 'droiddeck-history-'))) {
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }))
  return Object.assign(new HistoryFolder(dataDir, limits), { dataDir })
}

export const factsOf = (serial: string): DeviceFacts => ({
  identity: { hardware: `real:${serial}`, endpoint: `usb:${serial}`, isUnique: true },
  serial,
  model: 'Pixel 9',
  zone: { name: 'Asia/Shanghai', offsetMinutes: 480 },
  simulated: false,
})

/** Everything that a reader can learn of a row. */
function describeRow(block: LogBlock, row: number): string {
  const marker = block.markers.get(row)
  const when = `${block.time(row)} ${block.loggedAt[row]}`
  if (marker) return `${when} ${JSON.stringify(marker)}`
  const { starts, messageStarts, tids, priorities, crashFlags } = block
  const bytes = block.bytes.toString('latin1', starts[row], starts[row + 1])
  const { pid, uid, name, package: app } = block.processes.get(row)
  const messageAt = (messageStarts[row] ?? 0) - (starts[row] ?? 0)
  return [when, pid, uid, name, app, tids[row], priorities[row], crashFlags[row], messageAt, bytes].join(' ')
}

export function describeBlocks(blocks: readonly LogBlock[]): string[] {
  return blocks.flatMap((block) => Array.from({ length: block.rowCount }, (_, row) => describeRow(block, row)))
}

export const loadAll = (history: LogHistory | null): LogBlock[] => history?.blocks.map((block) => block.load()) ?? []

class Refused extends Error {}

export class TestCapture {
  readonly key: string
  readonly writer: HistoryWriter
  /** Those that this term has added to. */
  readonly blocks: LogBlock[] = []
  readonly processes = new Map<number, LoggedProcess>()
  readonly firstSeq: number
  timesFenced = 0
  /** Small blocks make small files, of which a test can try every length. */
  readonly #blockRows: number

  constructor(folder: HistoryFolder, { serial = 'phone', blockRows = Number.POSITIVE_INFINITY } = {}) {
    const facts = factsOf(serial)
    this.key = folder.keyOf(facts.identity)
    const options = { afterTerm: folder.term(this.key), onFenced: () => this.timesFenced++ }
    const writer = folder.acquire(this.key, facts, options)
    if (!writer) throw new Refused()
    this.writer = writer
    this.firstSeq = this.writer.endSeq
    this.#blockRows = blockRows
    if (this.writer.openBlock) this.blocks.push(this.writer.openBlock)
    onTestFinished(() => this.writer.close())
  }

  /** null if another takes the term first. */
  static unlessRefused(...args: ConstructorParameters<typeof TestCapture>): TestCapture | null {
    try {
      return new TestCapture(...args)
    } catch (error) {
      if (error instanceof Refused) return null
      throw error
    }
  }

  /** Each is stamped and dated by its number, a second apart. */
  addLines(count: number, messageOf = (seq: number) => `line ${seq} of term ${this.writer.term}`): void {
    for (let index = 0; index < count; index++) {
      const seq = this.writer.endSeq
      const pid = 100 + (seq % 3)
      const fields = { pid, tid: pid + (seq % 2), uid: 10_000, buffer: 'main', level: 'I', tag: 'Tag' } as const
      this.addBytes(encodeEntry({ ...fields, time: START + seq * 1000 + 0.625, message: messageOf(seq) }))
    }
  }

  addBytes(bytes: Uint8Array): void {
    this.#scanner.push(bytes)
    this.writer.changed()
  }

  addMarker(marker: Marker): void {
    const time = START + this.writer.endSeq * 1000
    if (!this.#blockWithRoom()?.addMarker(time, time, marker)) this.#grow().addMarker(time, time, marker)
  }

  addGap(): GapMarker {
    const seq = this.writer.endSeq
    const to = START + seq * 1000
    const unknown = { count: null, process: null, buffers: null, repeatedSeq: null }
    const known = { reason: 'interrupted', from: to - 500, to, endedAt: to } as const
    const gap: GapMarker = { kind: 'gap', seq, ...unknown, ...known, isCountExact: false, isWithdrawn: false }
    this.addMarker(gap)
    return gap
  }

  process(pid: number): LoggedProcess {
    const process = this.processes.get(pid) ?? { pid, uid: 10_000, name: null, package: null }
    this.processes.set(pid, process)
    return process
  }

  /** This term's rows by their numbers, as they are now. */
  rows(): Map<number, string> {
    const first = this.blocks[0]?.firstSeq ?? 0
    const rows = describeBlocks(this.blocks).map((text, index) => [first + index, text] as const)
    return new Map(rows.filter(([seq]) => seq >= this.firstSeq))
  }

  readonly #scanner = new EntryScanner({
    entries: (batch) => {
      const writers = Array.from(batch.pids.subarray(0, batch.count), (pid) => this.process(pid))
      const run = { batch, writers, start: 0, end: batch.count, isCrash: batch.priorities[0] === 7 }
      let next = this.#blockWithRoom()?.addEntries(run, 0) ?? 0
      while (next < run.end) next = this.#grow().addEntries(run, next)
    },
    skipped: () => expect.unreachable('The test wrote a malformed entry'),
  })

  #blockWithRoom(): LogBlock | undefined {
    const block = this.blocks.at(-1)
    return block && block.rowCount < this.#blockRows ? block : undefined
  }

  #grow(): LogBlock {
    const block = new LogBlock(this.writer.endSeq)
    this.blocks.push(block)
    this.writer.addBlock(block)
    return block
  }
}

/** Checks that each row that was told of is there as it was, or lies in a reported gap. Gives the numbers of the lost ones. */
export function checkTold(history: LogHistory, told: ReadonlyMap<number, string>): number[] {
  const lost: number[] = []
  const wrong: string[] = []
  let unreported: number[] = []
  let seq = history.firstSeq
  for (const stored of history.blocks) {
    if (stored.firstSeq !== seq) wrong.push(`a block starts at ${stored.firstSeq}, not ${seq}`)
    seq = stored.endSeq
    const isOfInterest = stored.entryCount + stored.gapCount > 0 || told.has(stored.firstSeq)
    if (!isOfInterest) continue
    const block = stored.load()
    for (let row = 0; row < block.rowCount; row++) {
      const marker = block.markers.get(row)
      const rowSeq = block.firstSeq + row
      if (marker?.kind === 'gap' && marker.reason === 'damaged') {
        if (told.has(rowSeq)) unreported.push(rowSeq)
        if (marker.isWithdrawn) continue
        lost.push(...unreported)
        unreported = []
      } else if (unreported.length > 0) wrong.push(`no gap follows row ${unreported.pop()}`)
      else if (told.has(rowSeq) && told.get(rowSeq) !== describeRow(block, row)) wrong.push(`row ${rowSeq} differs`)
    }
  }
  const missing = [...told.keys()].filter((toldSeq) => toldSeq >= seq)
  expect({ wrong, unreported, missing }).toEqual({ wrong: [], unreported: [], missing: [] })
  return lost
}
