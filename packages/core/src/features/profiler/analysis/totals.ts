// The sums that cost most to take: each thread's time, and the frames.
import type { Histogram } from '@droiddeck/android'
import { runsOf } from '../../../kernel/runs.ts'
import type { Sample } from '../profile.ts'
import { addHistogram, countSlower } from './frame-times.ts'

const BLOCK_MS = 120_000

export class Totals {
  cpuSpanMs = 0
  readonly threads = new Map<number, { name: string; cpuMs: number }>()
  readonly frames = { readings: 0, count: 0, janky: 0, slow: 0, drawingMs: 0 }
  readonly framesByRate = new Map<number, number>()
  readonly histogram: Histogram = {}

  /** A thread keeps the name that it has in the first sample that is added. */
  addSample({ cpu, frames }: Pick<Sample, 'cpu' | 'frames'>): this {
    this.cpuSpanMs += cpu?.spanMs ?? 0
    const times = cpu?.threadTimes ?? []
    for (let at = 0; at < times.length; at += 2) {
      const tid = times[at] ?? 0
      const name = this.threads.get(tid)?.name ?? cpu?.threadNames.split('\0')[at / 2] ?? ''
      this.#addThread(tid, name, times[at + 1] ?? 0)
    }
    if (frames) this.frames.readings++
    if (!frames?.count) return this
    this.frames.count += frames.count
    this.frames.janky += frames.janky
    this.frames.drawingMs += frames.spanMs
    addHistogram(this.histogram, frames.histogram)
    if (frames.refreshHz === null) return this
    this.#addRate(frames.refreshHz, frames.count)
    this.frames.slow += countSlower(frames.histogram, frames.refreshHz)
    return this
  }

  add(other: Totals): void {
    this.cpuSpanMs += other.cpuSpanMs
    for (const [tid, { name, cpuMs }] of other.threads) this.#addThread(tid, name, cpuMs)
    for (const key of Object.keys(this.frames) as (keyof Totals['frames'])[]) this.frames[key] += other.frames[key]
    for (const [rate, count] of other.framesByRate) this.#addRate(rate, count)
    addHistogram(this.histogram, other.histogram)
  }

  #addThread(tid: number, name: string, cpuMs: number): void {
    const known = this.threads.get(tid)
    if (!known) this.threads.set(tid, { name, cpuMs })
    else {
      known.name = name
      known.cpuMs += cpuMs
    }
  }

  #addRate(rate: number, count: number): void {
    this.framesByRate.set(rate, count + (this.framesByRate.get(rate) ?? 0))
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
