import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { frameTimesOf } from './frame-times.ts'
import { memoryTrend } from './trend.ts'
import { viewOf } from './view.ts'

const { signal } = new AbortController()
const samplesOf = (values, more = () => ({})) =>
  values.map((rssKb, index) => ({ time: 500 * index, pid: 1, cpu: null, rssKb, ...more(index) }))
const minutes = (count, megabytesAt) =>
  Array.from({ length: 120 * count }, (_, index) => 1024 * megabytesAt(index / 120))

test('however far out it is seen, a line keeps its highest and its lowest value, and its holes', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(1e6), { minLength: 50, maxLength: 1000, size: 'max' }),
      fc.nat(),
      async (values, at) => {
        const samples = samplesOf(values, (index) => ({
          time: 500 * index + (index > at % (values.length - 1) ? 5000 : 0),
        }))
        const { series } = await viewOf(
          { samples, markers: [] },
          { range: { from: 0, to: samples.at(-1).time }, buckets: 20 },
          signal,
        )
        const drawn = series.rss.map(([, value]) => value)
        expect(drawn).toEqual(expect.arrayContaining([Math.max(...values), Math.min(...values), null]))
        expect(drawn.length).toBeLessThanOrEqual(2 * 22 + 1)
      },
    ),
  )
})

test("a leak under the collector's sawtooth is found, with its slope", () => {
  const trend = memoryTrend(samplesOf(minutes(10, (minute) => 200 + 3 * minute + 40 * ((minute * 5) % 1))))
  expect(trend.steadyGrowth).toBe(true)
  expect(trend.slopeKbPerMinute / 1024).toBeCloseTo(3, 0)
})

test.each([
  ['a sawtooth alone', (minute) => 200 + 40 * ((minute * 5) % 1)],
  ['one step', (minute) => (minute < 5 ? 200 : 400)],
  ['a start that levels off', (minute) => 100 + 50 * Math.min(2, minute)],
  ['a megabyte in all', (minute) => 200 + minute / 10],
])('%s is no steady growth', (_, megabytesAt) => {
  expect(memoryTrend(samplesOf(minutes(10, megabytesAt))).steadyGrowth).toBe(false)
})

test('restarts do not hide a leak', () => {
  const samples = samplesOf(
    minutes(6, (minute) => 100 + 30 * (minute % 2)),
    (index) => ({ pid: Math.floor(index / 240) }),
  )
  expect(memoryTrend(samples)).toMatchObject({ steadyGrowth: true, slopeKbPerMinute: 30 * 1024 })
})

test('percentiles come from the histogram, and no frames have none', () => {
  expect(frameTimesOf(100, 2, { 6: 80, 17: 18, 150: 2 })).toMatchObject({
    percentile50Ms: 6,
    percentile90Ms: 17,
    percentile99Ms: 150,
  })
  expect(frameTimesOf(0, 0, {})).toMatchObject({ percentile50Ms: null, jankyPercent: null })
})

test('the statistics are those of the selection', async () => {
  const profile = { samples: samplesOf([10, 20, 30, 40, 900]), markers: [] }
  expect(
    (await viewOf(profile, { range: { from: 0, to: 2000 }, buckets: 10, selection: { from: 400, to: 1600 } }, signal))
      .statistics.rssKb,
  ).toMatchObject({
    min: 20,
    max: 40,
    average: 30,
  })
})
