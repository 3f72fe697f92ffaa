// The sums that cost most to take: each thread's time, and the frames.
import type { Histogram } from '@droiddeck/android'
import { runsOf } from '../../../kernel/runs.ts'
import { type Frames, type Sample, type SurfaceFrames, sumOf } from '../profile.ts'
import { addHistogram, countSlower } from './frame-times.ts'

const BLOCK_MS = 120_000

export class FrameTotals {
  readonly sums = { readings: 0, failures: 0, partials: 0, count: 0, janky: 0, slow: 0, drawingMs: 0 }
  /** The frames that have a time, by the refresh rate of their moment. */
  readonly byRate = new Map<number, number>()
  readonly histogram: Histogram = {}

  addReading(frames: Frames | SurfaceFrames | null | undefined): this {
    if (frames === null) this.sums.failures++
    if (frames) this.sums.readings++
    if (!frames?.count) return this
    this.sums.count += frames.count
    this.sums.drawingMs += frames.spanMs
    if ('janky' in frames) this.sums.janky += frames.janky
    else if (frames.isPartial) this.sums.partials++
    addHistogram(this.histogram, frames.histogram)
    if (frames.refreshHz === null) return this
    this.#addRate(frames.refreshHz, sumOf(Object.values(frames.histogram)) ?? 0)
    this.sums.slow += countSlower(frames.histogram, frames.refreshHz)
    return this
  }

  add(other: FrameTotals): void {
    for (const key of Object.keys(this.sums) as (keyof FrameTotals['sums'])[]) this.sums[key] += other.sums[key]
    for (const [rate, count] of other.byRate) this.#addRate(rate, count)
    addHistogram(this.histogram, other.histogram)
  }

  #addRate(rate: number, count: number): void {
    this.byRate.set(rate, count + (this.byRate.get(rate) ?? 0))
  }
}

export class Totals {
  cpuSpanMs = 0
  readonly threads = new Map<number, { name: string; cpuMs: number }>()
  readonly frames = new FrameTotals()
  readonly surface = new FrameTotals()

  /** A thread keeps the name that it has in the first sample that is added. */
  addSample({ cpu, frames, surface }: Pick<Sample, 'cpu' | 'frames' | 'surface'>): this {
    this.cpuSpanMs += cpu?.spanMs ?? 0
    const times = cpu?.threadTimes ?? []
    for (let at = 0; at < times.length; at += 2) {
      const tid = times[at] ?? 0
      const name = this.threads.get(tid)?.name ?? cpu?.threadNames.split('\0')[at / 2] ?? ''
      this.#addThread(tid, name, times[at + 1] ?? 0)
    }
    this.frames.addReading(frames)
    this.surface.addReading(surface)
    return this
  }

  add(other: Totals): void {
    this.cpuSpanMs += other.cpuSpanMs
    for (const [tid, { name, cpuMs }] of other.threads) this.#addThread(tid, name, cpuMs)
    this.frames.add(other.frames)
    this.surface.add(other.surface)
  }

  #addThread(tid: number, name: string, cpuMs: number): void {
    const known = this.threads.get(tid)
    if (!known) this.threads.set(tid, { name, cpuMs })
    else {
      known.name = name
      known.cpuMs += cpuMs
    }
  }
}

/** By a block's first sample. A pan adds up nearly the same blocks at every step. */
const blocks = new WeakMap<Sample, { length: number; totals: Totals }>()

export function totalsOf(samples: readonly Sample[]): Totals {
  const all = new Totals()
  for (const block of runsOf(samples, (a, b) => Math.floor(a.time / BLOCK_MS) === Math.floor(b.time / BLOCK_MS))) {
    let known = blocks.get(block[0])
    if (known?.length !== block.length) {
      known = { length: block.length, totals: block.reduceRight((sum, sample) => sum.addSample(sample), new Totals()) }
      blocks.set(block[0], known)
    }
    all.add(known.totals)
  }
  return all
}
