import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { forgetHistory } from './ingest.ts'
import { fillLogs, replayDumps } from './lines.ts'
import { expectEqual, type Figure, median, ms, timed } from './report.ts'
import { peakMegabytes } from './usage.ts'

const RUNS = 9
/** Fixed costs drop out of the differences. Quadratic growth would give 2.4. */
const LINEAR = 1.4
/** Half of what 450,000 entries take in memory. Blocks that await collection come and go. */
const FLAT_MB = 35

type Costs = Record<'ingest' | 'search' | 'memory', number>

async function costsOf(entries: number): Promise<Costs> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { capture: 'on-demand' } })
  await fillLogs([device], entries)
  await replayDumps(device)
  const runs: Costs[] = []
  for (let run = 0; run < RUNS; run++) {
    const { api, pid, stop } = await deck.serve()
    await api.devices.list.mutate({})
    const empty = peakMegabytes(pid)
    const ingest = await timed(async () =>
      expectEqual('entries', (await api.logcat.read.mutate({ tail: 1 })).total, entries),
    )
    const search = await timed(async () =>
      expectEqual('matches', (await api.logcat.read.mutate({ query: 'line#76543#' })).total, 1),
    )
    runs.push({ ingest, search, memory: peakMegabytes(pid) - empty })
    await stop()
    forgetHistory(deck)
  }
  const typical = (cost: keyof Costs): number => median(runs.map((costs) => costs[cost]))
  return { ingest: typical('ingest'), search: typical('search'), memory: typical('memory') }
}

/** What an entry costs between 550,000 and 1,000,000, against what one costs between 100,000 and 550,000. */
export async function* growth(): AsyncGenerator<Figure> {
  const small = await costsOf(100_000)
  const middle = await costsOf(550_000)
  const large = await costsOf(1_000_000)
  const figure = (measure: string, cost: keyof Costs, format: (value: number) => string): Figure => {
    const ratio = (large[cost] - middle[cost]) / (middle[cost] - small[cost])
    return {
      measure: `100,000, 550,000 and 1,000,000 entries: ${measure}`,
      ours: [small, middle, large].map((costs) => format(costs[cost])).join(', '),
      baseline: `the second step is ${ratio.toFixed(2)}× the first`,
      target: { text: `${LINEAR}×`, isMet: ratio > 0 && ratio <= LINEAR },
    }
  }
  yield figure('device to searchable', 'ingest', ms)
  yield figure('a first search', 'search', ms)
  const addedMb = large.memory - middle.memory
  yield {
    measure: '100,000, 550,000 and 1,000,000 entries: memory added',
    ours: [small, middle, large].map(({ memory }) => `${memory.toFixed(0)} MB`).join(', '),
    baseline: `the second step adds ${addedMb.toFixed(0)} MB`,
    target: { text: `${FLAT_MB} MB`, isMet: addedMb <= FLAT_MB },
  }
}
