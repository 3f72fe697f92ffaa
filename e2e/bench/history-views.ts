// Reads the stored log of one device that is gone, as the panel does.
import { existsSync } from 'node:fs'
import type { AppRouter } from '@droiddeck/core'
import { createTRPCClient, httpBatchStreamLink } from '@trpc/client'
import { CORPUS } from '../machine/corpus.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { expectEqual, type Figure, grouped, median, ms, timed } from './report.ts'
import { storeLog } from './stored-history.ts'

const ENTRIES = Number(process.env.BENCH_HISTORY_ENTRIES ?? 20_000_000)
const EXPORTED = 1_000_000
const PAGE_ROWS = 200
const RUNS = 3
const PAGE_LIMIT_MS = 100
const EXPORT_LIMIT_MS = 1500

async function logIdIn({ api }: Running): Promise<string> {
  const [log] = await api.logs.list.query()
  if (!log) throw new Error('The stored log is not listed.')
  return log.id
}

/** It asks again until the page is full, as the panel would. */
async function newestPage({ api }: Running, device: string, query: string): Promise<void> {
  const request = { view: { device, query }, at: 'end', before: PAGE_ROWS - 1, after: 0, seen: null } as const
  for (;;) {
    const { rows, progress } = await api.logs.window.query(request)
    if (rows.length === PAGE_ROWS || progress === null) return expectEqual('rows', rows.length, PAGE_ROWS)
  }
}

/** The panel's link for an answer that comes in pieces. */
function streamingClient(server: Running): Running['api'] {
  const url = new URL(server.url)
  const headers = { authorization: `Bearer ${url.hash.replace('#token=', '')}` }
  const transformer = { serialize: (value: unknown) => value, deserialize: (value: unknown) => value }
  return createTRPCClient<AppRouter>({
    links: [httpBatchStreamLink({ url: `${url.origin}/trpc`, headers, transformer })],
  })
}

async function exportLines(server: Running, device: string, format: 'threadtime' | 'jsonl'): Promise<void> {
  const request = { view: { device, query: '' }, format, ranges: [[1, EXPORTED] as [number, number]] }
  let lines = 0
  for await (const { text } of await streamingClient(server).logs.export.mutate(request))
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++
  expectEqual('exported lines', lines, EXPORTED)
}

function figure(measure: string, times: number[], limitMs?: number): Figure {
  const target = limitMs === undefined ? undefined : { text: ms(limitMs), isMet: median(times) <= limitMs }
  return { measure, ours: ms(median(times)), baseline: '', target }
}

export async function* historyViews(): AsyncGenerator<Figure> {
  if (!existsSync(CORPUS)) {
    yield { measure: 'Reading the history', ours: 'skipped', baseline: `${CORPUS} is missing` }
    return
  }
  await using deck = await DroidDeck.create()
  await storeLog(deck.dataDir, 'device', { seed: 1, entries: ENTRIES, endsAt: Date.now() })

  // A server keeps what a view has found, so each run has a new one.
  const times = { opening: [] as number[], level: [] as number[], word: [] as number[] }
  for (let run = 0; run < RUNS; run++) {
    const server = await deck.serve()
    const device = await logIdIn(server)
    times.opening.push(await timed(() => newestPage(server, device, '')))
    times.level.push(await timed(() => newestPage(server, device, 'level:warn')))
    times.word.push(await timed(() => newestPage(server, device, 'wifi')))
    await server.stop()
  }
  yield figure(`The newest page of ${grouped(ENTRIES)} entries, opening the log`, times.opening, PAGE_LIMIT_MS)
  yield figure('The newest page of `level:warn`', times.level, PAGE_LIMIT_MS)
  yield figure('The newest page of `wifi`', times.word, PAGE_LIMIT_MS)

  const server = await deck.serve()
  const device = await logIdIn(server)
  for (const format of ['threadtime', 'jsonl'] as const) {
    const exports: number[] = []
    for (let run = 0; run < RUNS; run++) exports.push(await timed(() => exportLines(server, device, format)))
    const limitMs = format === 'threadtime' ? EXPORT_LIMIT_MS : undefined
    yield figure(`Exporting ${grouped(EXPORTED)} stored entries as ${format}`, exports, limitMs)
  }
}
