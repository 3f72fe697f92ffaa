import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { fillLog } from './lines.ts'
import { expectEqual, type Figure, median, ms, timed } from './report.ts'
import { peakMegabytes } from './usage.ts'

const RUNS = 5
/** Ten times the entries, and a tenth more for noise. */
const LINEAR = 11

type Costs = Record<'ingest' | 'search' | 'memory', number>

async function costsOf(entries: number): Promise<Costs> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { capture: 'on-demand' } })
  fillLog(device, entries)
  const runs: Costs[] = []
  for (let run = 0; run < RUNS; run++) {
    const { api, pid, stop } = await deck.serve()
    await api.devices.list.mutate({})
    const empty = peakMegabytes(pid)
    const ingest = await timed(async () =>
      expectEqual('entries', (await api.logs.read.mutate({ tail: 1 })).total, entries),
    )
    const search = await timed(async () =>
      expectEqual('matches', (await api.logs.read.mutate({ query: 'line#76543#' })).total, 1),
    )
    runs.push({ ingest, search, memory: peakMegabytes(pid) - empty })
    await stop()
  }
  const typical = (cost: keyof Costs): number => median(runs.map((costs) => costs[cost]))
  return { ingest: typical('ingest'), search: typical('search'), memory: typical('memory') }
}

export async function* growth(): AsyncGenerator<Figure> {
  const [small, large] = [await costsOf(100_000), await costsOf(1_000_000)]
  const figure = (measure: string, cost: keyof Costs, format: (value: number) => string): Figure => ({
    measure: `From 100,000 to 1,000,000 entries: ${measure}`,
    ours: `${format(large[cost])} (${(large[cost] / small[cost]).toFixed(1)}×)`,
    baseline: `100,000: ${format(small[cost])}`,
    target: { text: `${LINEAR}×`, isMet: large[cost] <= LINEAR * small[cost] },
  })
  yield figure('device to searchable', 'ingest', ms)
  yield figure('a first search', 'search', ms)
  yield figure('memory added', 'memory', (value) => `${value.toFixed(0)} MB`)
}
