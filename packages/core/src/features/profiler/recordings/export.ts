import { statisticsOf } from '../analysis/statistics.ts'
import { type Marker, type Profile, type Sample, unpacked, unpackThreads } from '../profile.ts'
import { type Recording, zoneOf } from './archive.ts'

const BATCH_ROWS = 500

const COLUMNS: Record<string, (sample: Sample) => number | string | null | undefined> = {
  pid: ({ pid }) => pid,
  cpuPercent: ({ cpu }) => cpu?.percent,
  deviceCpuPercent: ({ cpu }) => cpu?.devicePercent,
  busiestThread: ({ cpu }) => cpu && unpackThreads(cpu).sort((a, b) => b.cpuMs - a.cpuMs)[0]?.name,
  rssKb: ({ rssKb }) => rssKb,
  pssKb: ({ memory }) => memory?.pssKb,
  javaHeapKb: ({ memory }) => memory?.javaHeapKb,
  nativeHeapKb: ({ memory }) => memory?.nativeHeapKb,
  graphicsKb: ({ memory }) => memory?.graphicsKb,
  frames: ({ frames }) => frames?.count,
  jankyFrames: ({ frames }) => frames?.janky,
  framesSpanMs: ({ frames }) => frames?.spanMs,
  refreshHz: ({ frames, surface }) => frames?.refreshHz ?? surface?.refreshHz,
  batteryPercent: ({ power }) => power?.levelPercent,
  temperatureC: ({ power }) => power?.temperatureC,
}

/** These follow `event`, so that a program that reads the others by position finds them. */
const SURFACE_COLUMNS: typeof COLUMNS = {
  surfaceFrames: ({ surface }) => (surface === null ? 'not measurable' : surface?.count),
  surfaceSpanMs: ({ surface }) => surface?.spanMs,
}

/** A day has 170,000 samples, so they are formatted a batch at a time, as the file is written. */
function* batchesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += BATCH_ROWS) yield items.slice(at, at + BATCH_ROWS)
}

/** A row for each sample and each marker. An empty cell was not measured. */
export async function* csvOf(recording: Recording, profile: Profile): AsyncGenerator<string> {
  const { stringify } = await import('csv-stringify/sync')
  // A thread's name and a crash's title are the app's own text, which a spreadsheet must not take for a formula.
  const options = { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ } as const
  const zone = zoneOf(recording)
  const cellsOf = (columns: typeof COLUMNS, item: Sample | Marker): unknown[] =>
    Object.values(columns).map((cell) => ('kind' in item ? null : cell(item)))
  const rowOf = (item: Sample | Marker): unknown[] => [
    zone.formatIso(item.time),
    Math.round(item.time - recording.startedAt),
    ...cellsOf(COLUMNS, item),
    'kind' in item ? `${item.kind}: ${item.label}` : null,
    ...cellsOf(SURFACE_COLUMNS, item),
  ]
  const items = [...profile.samples, ...profile.markers].sort((a, b) => a.time - b.time)
  const names = ['time', 'elapsedMs', ...Object.keys(COLUMNS), 'event', ...Object.keys(SURFACE_COLUMNS)]
  yield stringify([names], { ...options, bom: true })
  for (const batch of batchesOf(items)) yield stringify(batch.map(rowOf), options)
}

export async function* jsonOf(recording: Recording, { samples, markers }: Profile): AsyncGenerator<string> {
  const { deviceKey: _, ...facts } = recording
  const head = JSON.stringify({ version: 1, recording: facts, summary: statisticsOf(samples), markers })
  yield `${head.slice(0, -1)},"samples":[\n`
  let separator = ''
  for (const batch of batchesOf(samples)) {
    yield separator + batch.map((sample) => JSON.stringify(unpacked(sample))).join(',\n')
    separator = ',\n'
  }
  yield '\n]}\n'
}
