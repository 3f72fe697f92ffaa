// The same made-up log in memory alone and in a history, to be read through a LogStore with no device.

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DeviceZone, EntryScanner, encodeEntry } from '@droiddeck/android'
import { Ingest } from '../src/features/logs/capture/ingest.ts'
import { ProcessTable } from '../src/features/logs/capture/process-table.ts'
import { HistoryFolder } from '../src/features/logs/history/history-folder.ts'
import { BLOCK_COST } from '../src/features/logs/ring/block.ts'
import { LogRing } from '../src/features/logs/ring/ring.ts'
import { ringStore } from '../src/features/logs/ring-store.ts'
import { Changes } from '../src/kernel/async/changes.ts'
import { bySystem, entry } from './log.ts'

export const APPS = ['com.example.notes', 'com.example.mail']
const BUFFERS = ['main', 'system', 'crash']
const IDENTITY = { hardware: 'made up', endpoint: 'nowhere', isUnique: true }
const FACTS = { identity: IDENTITY, serial: 'phone', model: null, zone: { name: 'UTC', offsetMinutes: 0 } }

export class MadeUpLog {
  zone = new DeviceZone('Asia/Shanghai', 480)
  changes = new Changes()
  state = 'live'
  problem = null
  notStored = null
  timesLive = 1
  clearedSeq = 1
  bootFirstSeq = 1
  sessionFirstSeq = 1
  wholeFrom = null
  isClosed = false
  time = 0
  now = () => this.time
  agesFrom = () => this.time
  bootIdAt = () => 'boot'
  openGap = () => null
  gapBeforeCapture = () => null
  store = ringStore(new Map([['log', this]]), BUFFERS)

  /** With `isStored`, its ring has two blocks. */
  constructor({ isStored }) {
    if (isStored) {
      this.dataDir = mkdtempSync(join(tmpdir(), 'droiddeck-history-'))
      this.folder = new HistoryFolder(this.dataDir, { days: 7, sizeMb: 256 })
      this.key = this.folder.keyOf(IDENTITY)
      this.writer = this.folder.acquire(this.key, { ...FACTS, simulated: false }, { afterTerm: 0, onFenced() {} })
    }
    const { writer } = this
    this.history = writer?.history ?? null
    const limits = { maxEntries: 10_000_000, maxBytes: writer ? 2 * BLOCK_COST : 2 ** 30 }
    this.ring = new LogRing(limits, writer ? { history: writer.history, writer } : null)
    this.processes = new ProcessTable(this.ring)
    const ingest = new Ingest(this.ring, this.processes)
    this.scanner = new EntryScanner({ entries: (batch) => ingest.add(batch, 0, batch.count), skipped: () => null })
  }

  /** They are dated by their stamps, as far as those are in order. Give less than a block at a time. */
  add(entries) {
    const fromSeq = this.ring.endSeq
    this.scanner.push(Buffer.concat(entries.map(encodeEntry)))
    for (const { block, firstRow } of this.ring.blocksFrom(fromSeq)) {
      for (let row = firstRow; row < block.rowCount; row++) {
        this.time = Math.max(this.time, block.time(row))
        block.loggedAt[row] = this.time
      }
    }
    this.changes.notify()
  }

  async close() {
    await this.writer?.close()
    if (this.dataDir) rmSync(this.dataDir, { recursive: true, force: true })
  }
}

/** Gives whole numbers below a limit. */
export function randomOf(seed) {
  let state = seed
  return (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

const ODD_MESSAGES = [
  'first line\nsecond "line"\\\r\nthird\n\n',
  'a bell \x07, a C1 \u0085, 25° and 中文',
  'START u0 {act=VIEW dat=https://example.com/secret-path}',
  '',
]

/** Writes some blocks of entries, crashes, gaps and processes from `time` on. Gives the crashes. */
export function fillRandomly(log, { seed, time: startTime, rounds }) {
  const random = randomOf(seed)
  const crashes = []
  const pids = [2000, 2001]
  let time = startTime
  let nextPid = 2002
  for (let round = 0; round < rounds; round++) {
    const entries = Array.from({ length: 400 }, () => {
      time += random(40)
      const isOdd = random(50) === 0
      const message = `${['sync', 'draw', 'timeout'][random(3)]} ${random(1000)} ${'pad '.repeat(random(150))}`
      return entry(isOdd ? ODD_MESSAGES[random(ODD_MESSAGES.length)] : message, {
        time: time - (random(20) === 0 ? random(900) : 0),
        pid: [...pids, 300, 301][random(4)],
        level: 'VDIIIWE'[random(7)],
        tag: ['Net', 'View', 'ActivityThreadLong', '标签'][random(isOdd ? 4 : 3)],
      })
    })
    const which = random(APPS.length)
    const app = APPS[which]
    if (random(6) === 0) {
      const fields = { time, pid: pids[which], tag: 'AndroidRuntime', level: 'E', buffer: 'crash' }
      entries.push(entry(`FATAL EXCEPTION: main\nProcess: ${app}, PID: ${pids[which]}\njava.lang.Error: boom`, fields))
      entries.push(bySystem(`Process ${app} (pid ${pids[which]}) has died: fg TOP`, { time }))
      crashes.push({ logTime: time, pid: pids[which], bootId: null, package: app })
      pids[which] = nextPid++
      entries.push(bySystem(`Start proc ${pids[which]}:${app}/u0a123 for activity {${app}/.Main}`, { time }))
    }
    log.add(entries)
    if (random(5) > 0) continue
    const reason = ['interrupted', 'identical', 'reboot', 'paused'][random(4)]
    const isRepeat = reason === 'identical'
    const repeat = isRepeat && { repeatedSeq: log.ring.endSeq - 1, process: log.processes.writerOf(300, 10_123, time) }
    const gap = log.ring.addGap(time, { reason, from: time - 5, to: time + 3000, endedAt: time + 3000, ...repeat })
    if (random(4) === 0) log.ring.amendGap(gap, { isWithdrawn: true })
  }
  // Its rows are all over the log by now.
  log.processes.learn({ kind: 'named', pid: 301, name: 'com.example.late' }, time)
  return crashes
}
