// A log that is mostly on disk must answer as the same log does from memory.

import { readFileSync, writeFileSync } from 'node:fs'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { entry } from '../../../../test/log.ts'
import { APPS, fillRandomly, MadeUpLog, randomOf } from '../../../../test/stored-log.ts'
import { StoredBlock } from '../history/stored-block.ts'
import { formatRow } from '../store/rows.ts'

const SEED = Number(process.env.SEED ?? 1)
const START = Math.floor(Date.now() / 1000) * 1000 - 3_600_000
const never = new AbortController().signal
const viewOf = (query, app = null) => ({ query, matchCase: false, app, after: null })
const windowOf = (query, at = 'end') => ({ view: viewOf(query), at, before: 30, after: 30, frozenAt: null, seen: null })

function filled(isStored, rounds = 70) {
  const log = new MadeUpLog({ isStored })
  return Object.assign(log, { crashes: fillRandomly(log, { seed: SEED, time: START, rounds }) })
}

function storedForTest(rounds = 40) {
  const log = filled(true, rounds)
  onTestFinished(() => log.close())
  return log
}

/** A whole answer, however it comes in pieces. */
async function ask(log, method, request) {
  const answer = await log.store[method]('log', request, never)
  if (method === 'window') return answer.progress === null ? answer : ask(log, method, request)
  if (!answer?.[Symbol.asyncIterator]) return answer
  const pieces = await Array.fromAsync(answer)
  if (method === 'export') return pieces.map(({ text }) => text).join('')
  return {
    rows: pieces.flatMap(({ rows }) => rows),
    loggedAts: pieces.flatMap(({ loggedAts }) => loggedAts),
    endSeq: pieces.at(-1).endSeq,
  }
}

describe('with all but two blocks on disk', () => {
  const inMemory = filled(false)
  const stored = filled(true)
  const random = randomOf(SEED)
  const someSeq = () => 1 + random(inMemory.ring.endSeq)
  const someTime = () => START + random(inMemory.time - START)
  const pick = (choices) => choices[random(choices.length)]
  const QUERIES = [
    '',
    'level:warn',
    'timeout',
    'tag:Net -sync',
    'package:late',
    'is:crash',
    'age:4m',
    'message~:"w 9\\d"',
  ]
  const someWhere = () => ({
    query: pick(QUERIES),
    ...pick([{}, {}, { package: APPS[0] }, { level: 'E' }, { buffer: 'crash' }, { cutsTypedInput: true }]),
    ...pick([{}, { since: someTime() }, { until: someTime() }]),
  })
  const someRange = () => ({ ...pick([{}, { fromSeq: someSeq() }]), ...pick([{}, {}, { endSeq: someSeq() }]) })
  const someAxis = (from = someTime()) => ({ from, to: from + 1 + random(400_000), skewMs: pick([0, 700, 9000]) })
  const somePlace = () =>
    pick(['end', { seq: someSeq() }, { share: random(100) / 100 }, { loggedAt: someTime() }, { stamp: someTime() }])
  const REQUESTS = {
    seqOf: [10, () => ({ loggedFrom: someTime() })],
    locate: [4, () => [{ seq: someSeq() }, { crash: pick(inMemory.crashes) }]],
    search: [30, () => ({ where: someWhere(), ...someRange(), limit: random(50), take: pick(['oldest', 'newest']) })],
    rows: [4, () => ({ where: someWhere(), ...someRange() })],
    patterns: [3, () => ({ where: someWhere(), ...someRange(), limit: 20 })],
    excerpt: [2, () => ({ crash: pick(inMemory.crashes), beforeMs: 30_000, afterMs: 5000 })],
    gaps: [6, () => pick([{}, { fromSeq: someSeq() }, { loggedFrom: someTime(), mayHideCrash: true }])],
    marked: [3, () => ({ kinds: ['crashLines', 'gaps', 'processStarts'], fromSeq: someSeq() })],
    histogram: [12, () => ({ ...someAxis(), buckets: pick([1, 2, 50]), app: pick([null, APPS[1]]) })],
    lives: [4, () => ({ ...someAxis(), apps: APPS, now: inMemory.time })],
    rowsWithin: [6, someAxis],
    summary: [2, () => ({ by: pick(['tag', 'buffer']), level: pick(['V', 'E']), fromSeq: someSeq() })],
    window: [20, () => ({ ...windowOf(pick(QUERIES), somePlace()), frozenAt: pick([null, someSeq()]) })],
    find: [4, () => ({ view: viewOf(pick(QUERIES)), text: 'draw 1', boundary: someSeq(), frozenAt: null })],
    markers: [4, () => ({ view: viewOf(pick(QUERIES), pick([null, APPS[0]])), after: someSeq() })],
    export: [2, () => ({ view: viewOf(pick(QUERIES)), format: pick(['threadtime', 'jsonl']) })],
  }
  const comparable = (log, answer) => JSON.stringify(answer, null, 1)?.replaceAll(log.ring.id, 'id').split('\n')
  afterAll(() => stored.close())

  test.each(Object.keys(REQUESTS))('%s answers as from memory', async (method) => {
    expect(stored.history.blocks.length).toBeGreaterThan(6)
    const [count, someRequest] = REQUESTS[method]
    for (const request of Array.from({ length: count }, () => someRequest())) {
      const expected = comparable(inMemory, await ask(inMemory, method, request))
      const found = comparable(stored, await ask(stored, method, request))
      const at = Math.max(0, expected.findIndex((line, index) => line !== found[index]) - 10)
      expect(found.slice(at, at + 20), JSON.stringify(request)).toEqual(expected.slice(at, at + 20))
      expect(found.length).toBe(expected.length)
    }
  })

  test('the status and the vocabulary are as from memory', async () => {
    for (const method of ['status', 'vocabulary']) {
      const answerOf = async (log) => comparable(log, await ask(log, method, never))
      expect(await answerOf(stored)).toEqual(await answerOf(inMemory))
    }
  })

  test('a row is found by its stamp and its text', async () => {
    const [{ stamp, row }] = await ask(stored, 'locate', [{ seq: 777 }])
    expect(await ask(stored, 'locate', [{ stamp, line: formatRow(row) }])).toMatchObject([{ seq: 777 }])
  })

  test.each([
    ['threadtime', formatRow],
    ['jsonl', (row) => `${JSON.stringify(row)}\n`],
  ])('an export as %s has each row as a reader gets it', async (format, write) => {
    const { rows } = await ask(stored, 'rows', { where: { cutsTypedInput: true } })
    const lines = (await ask(stored, 'export', { view: viewOf(''), format })).split('\n')
    const expected = rows.map(write).join('').split('\n')
    expect(lines.filter((line, index) => line !== expected[index]).slice(0, 3)).toEqual([])
    expect(lines.length).toBe(expected.length)
  })
})

test('counts, gaps and whole buckets need no stored text', async () => {
  const log = storedForTest()
  const load = vi.spyOn(StoredBlock.prototype, 'load')
  onTestFinished(() => load.mockRestore())
  await ask(log, 'search', { where: { level: 'W' }, limit: 10, take: 'newest' })
  await ask(log, 'window', windowOf(''))
  await ask(log, 'gaps', {})
  await ask(log, 'lives', { apps: APPS, now: log.time, skewMs: 0 })
  await ask(log, 'histogram', { from: START, to: log.time, skewMs: 0, buckets: 3, app: APPS[0] })
  await ask(log, 'seqOf', { loggedFrom: START + 60_000 })
  expect(load).not.toHaveBeenCalled()
})

test('a view that is read as its blocks move to disk ends as a new one does', async () => {
  const log = storedForTest(0)
  const queries = ['', 'level:error', 'timeout', 'package:late']
  for (let step = 0; step < 4; step++) {
    fillRandomly(log, { seed: SEED + step, time: Math.max(START, log.time), rounds: 9 })
    for (const query of queries) await ask(log, 'window', windowOf(query))
  }
  for (const query of queries) {
    const kept = await ask(log, 'window', windowOf(query, { share: 0.3 }))
    expect(kept).toEqual(await ask(log, 'window', windowOf(`${query} `, { share: 0.3 })))
  }
})

test("a name that comes late reaches a view's stored rows", async () => {
  const log = storedForTest()
  const request = windowOf('process:renamed', { share: 0 })
  expect((await ask(log, 'window', request)).matchingEntries).toBe(0)
  const { total } = await ask(log, 'search', { where: { query: 'pid:300' }, limit: 0, take: 'newest' })
  log.processes.learn({ kind: 'named', pid: 300, name: 'renamed' }, log.time)
  expect((await ask(log, 'window', request)).matchingEntries).toBe(total)
})

test("the newest page does not wait for a history's summaries", async () => {
  const log = storedForTest()
  const listing = Promise.withResolvers()
  log.history.loadIndex = () => listing.promise
  log.history.lastBlocks = () => log.history.blocks.slice(-2)
  const early = await log.store.window('log', windowOf(''), never)
  listing.resolve()
  const { rows, firstSeq, heldEntries, total } = await ask(log, 'window', windowOf(''))
  expect(early).toMatchObject({ rows, firstSeq, heldEntries, version: null, progress: 0 })
  expect(early.total).toBeLessThan(total)
})

test('a read without bounds starts in the boot in which capture began', async () => {
  const log = storedForTest()
  const all = await ask(log, 'marked', { kinds: ['crashLines'], fromSeq: 1 })
  log.sessionFirstSeq = all.crashLines.at(-1).seq
  expect((await ask(log, 'status')).recentFirstSeq).toBe(log.sessionFirstSeq)
  expect((await ask(log, 'marked', { kinds: ['crashLines'] })).crashLines).toEqual(all.crashLines.slice(-1))
})

test('a subscriber that lags reads on from disk', async () => {
  const log = storedForTest(0)
  const batches = log.store.subscribe('log', { kinds: ['crashLines'] }, never)
  await batches.next()
  const crashes = fillRandomly(log, { seed: SEED, time: START, rounds: 40 })
  log.isClosed = true
  const later = await Array.fromAsync(batches)
  expect(later.flatMap(({ crashLines }) => crashLines).map(({ pid }) => pid)).toEqual(crashes.map(({ pid }) => pid))
  expect(later.filter(({ missed }) => missed)).toEqual([])
})

describe('a block that turns out to be damaged', () => {
  function damaged() {
    const log = storedForTest()
    const { location, entryCount } = log.history.blocks[1]
    const bytes = readFileSync(location.path)
    const middle = Math.floor((location.offset + log.history.blocks[2].location.offset) / 2)
    writeFileSync(location.path, bytes.fill(0x55, middle, middle + 9))
    return { log, lost: entryCount, kept: log.history.entryCount + hotOnly(log) - entryCount, location }
  }
  const hotOnly = ({ ring, history }) =>
    ring.blocks.reduce((sum, block) => sum + (block.firstSeq >= history.endSeq ? block.entryCount : 0), 0)

  test('is a gap of the search that finds it out, and is not counted', async () => {
    const { log, lost, kept, location } = damaged()
    const endSeq = log.ring.endSeq
    const { entries, gaps, total } = await ask(log, 'search', { where: {}, endSeq, limit: 20_000, take: 'oldest' })
    expect([total, entries.length]).toEqual([kept, kept])
    expect(gaps.filter(({ reason }) => reason === 'damaged')).toMatchObject([{ count: lost }])
    expect(await ask(log, 'locate', [{ seq: location.firstSeq }])).toEqual([null])
  })

  test('is one row among the rows that are being read', async () => {
    const { log, lost, kept } = damaged()
    const { rows } = await ask(log, 'rows', { where: {} })
    expect(rows.filter(({ kind }) => kind === 'entry')).toHaveLength(kept)
    expect(rows.filter(({ reason }) => reason === 'damaged')).toMatchObject([{ count: lost }])
  })

  test('is one row of a window', async () => {
    const { log, location } = damaged()
    const { rows } = await ask(log, 'window', windowOf('', { seq: location.firstSeq + 100 }))
    expect(rows).toHaveLength(61)
    expect(rows[30]).toMatchObject({ reason: 'damaged' })
  })
})

test('rows that are purged while they are being read are a gap', async () => {
  const log = storedForTest(70)
  const pages = log.store.rows('log', { where: {} }, never)
  const { value: first } = await pages.next()
  const { heldEntries } = await ask(log, 'status')
  await log.folder.purge()
  const rows = [first, ...(await Array.fromAsync(pages))].flatMap((page) => page.rows)
  const expired = rows.filter(({ reason }) => reason === 'evicted').reduce((sum, { count }) => sum + count, 0)
  expect(expired).toBeGreaterThan(0)
  expect(expired + rows.filter(({ kind }) => kind === 'entry').length).toBe(heldEntries)
})

test('a cancelled view scans new rows, and no more of the past', async () => {
  const log = storedForTest()
  const request = { ...windowOf('timeout'), isCancelled: true }
  log.add([entry('a timeout', { time: log.time })])
  await log.store.window('log', request, never)
  log.add([entry('a later timeout', { time: log.time })])
  const { rows, progress, version, scanned } = await log.store.window('log', request, never)
  expect(rows.at(-1).message).toBe('a later timeout')
  expect(progress).toBeLessThan(0.5)
  expect(version).toBe(log.changes.version)
  expect(scanned).toEqual({ from: expect.any(Number), to: null })
})

describe('patterns', () => {
  async function patternsAfter(earlier, later, where = {}) {
    const log = new MadeUpLog({ isStored: false })
    log.add(earlier.map((message) => entry(message, { time: START })))
    log.add(later.map((message, index) => entry(message, { time: START + 1000 + index })))
    return ask(log, 'patterns', { where: { since: START + 1000, ...where }, limit: 10 })
  }

  test('one that has newly appeared comes before a more frequent one', async () => {
    const { patterns, comparedWith } = await patternsAfter(['frame 1'], ['frame 2', 'lost 0x1f', 'frame 33'])
    expect(patterns).toMatchObject([
      { pattern: 'lost #', count: 1, isNew: true },
      { pattern: 'frame #', count: 2, isNew: false, example: 'frame 33', first: { loggedAt: START + 1000 } },
    ])
    expect(comparedWith.entries).toBe(1)
  })

  test('none is called new where there is nothing to compare with', async () => {
    expect(await patternsAfter([], ['frame 2'])).toMatchObject({ patterns: [{ isNew: null }], comparedWith: null })
  })

  test("an agent's neither show nor tell apart what is cut from a URL", async () => {
    const open = (path) => `START {dat=https://example.com/${path}}`
    const found = await patternsAfter([open('one')], [open('hidden'), open('other')], { cutsTypedInput: true })
    expect(found.patterns).toMatchObject([{ count: 2, isNew: false }])
    expect(JSON.stringify(found)).not.toMatch(/hidden|other/)
  })

  test('entries beyond the most patterns are counted as ungrouped', async () => {
    const word = (number) =>
      number.toString(16).replace(/./g, (digit) => 'ghijklmnopqrstuv'[Number.parseInt(digit, 16)])
    const found = await patternsAfter(
      [],
      Array.from({ length: 20_005 }, (_, index) => word(index)),
    )
    expect(found).toMatchObject({ total: 20_005, patternCount: 20_000, ungrouped: 5 })
  })
})
