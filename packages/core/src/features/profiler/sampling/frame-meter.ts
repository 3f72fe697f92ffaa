import { commands, type FrameCounters, parseFrameCounters, TICK_MS } from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'
import { addHistogram } from '../analysis/frame-times.ts'
import type { Frames } from '../profile.ts'
import { drawingProcesses, type LiveProcess, ofProcesses, readRefreshHz } from './readings.ts'

const NOTHING: FrameCounters = { pid: null, since: null, frames: 0, jankyFrames: 0, missedVsync: 0, histogram: {} }

export async function readFrameDumps<Part extends FrameCounters>(
  live: readonly LiveProcess[],
  read: (name: string) => Promise<Part[]>,
): Promise<Part[]> {
  const parts = new Map<number | null, Part>()
  for (const name of drawingProcesses(live))
    for (const part of ofProcesses(await read(name), live)) parts.set(part.pid, part)
  return [...parts.values()]
}

export function countersIn(dump: string): FrameCounters[] | null {
  const counters = parseFrameCounters(dump)
  return counters.length > 0 ? counters : null
}

/** Turns gfxinfo's running totals into the frames since the last look. */
export class FrameMeter {
  readonly #device: Device
  #last: { counters: FrameCounters[]; at: number } | null = null
  #hadFrames = true

  constructor(device: Device) {
    this.#device = device
  }

  get hadFrames(): boolean {
    return this.#hadFrames
  }

  /** Whether hwui has yet to draw a frame for the app, which then draws its window by itself if it has one. */
  get hasNeverDrawn(): boolean {
    return this.#last?.counters.every(({ frames }) => frames === 0) ?? false
  }

  /** For an app that has had no time to draw. Should it have drawn all the same, the next reading counts that. */
  skip(): Frames | undefined {
    if (!this.#last) return undefined
    const at = performance.now()
    const spanMs = Math.round(at - this.#last.at)
    this.#last.at = at
    return { spanMs, count: 0, janky: 0, refreshHz: null, histogram: {} }
  }

  /** After a stretch without samples, whose frames belong to no sample. */
  forget(): void {
    this.#last = null
    this.#hadFrames = true
  }

  /**
   * null if there is nothing to subtract: at the first look at a running app, or after someone's `reset`. From Android 12 an
   * app whose main thread is held up for 5 s gives no answer. The counters are kept then, so the next reading has that frame.
   */
  async read(live: readonly LiveProcess[], uptimeMs: number, signal: AbortSignal): Promise<Frames | null> {
    const last = this.#last
    this.#hadFrames = true
    const counters = await readFrameDumps(live, (name) => this.#device.read(commands.gfxinfo(name), countersIn, signal))
    const at = performance.now()
    const isSilent = ({ pid }: FrameCounters): boolean =>
      live.some((process) => process.pid === pid) && !counters.some((answered) => answered.pid === pid)
    this.#last = { counters: [...counters, ...(last?.counters.filter(isSilent) ?? [])], at }
    const ageOf = (pid: number | null): number =>
      uptimeMs - (live.find((process) => process.pid === pid)?.stat.startTicks ?? 0) * TICK_MS
    const youngest = Math.min(...counters.map(({ pid }) => ageOf(pid)))
    // An app's first frames are its slowest, so one that has just started counts from nothing.
    const spanMs = last ? Math.round(at - last.at) : youngest < 2000 ? Math.max(500, youngest) : null
    if (spanMs === null) return null
    const frames: Frames = { spanMs, count: 0, janky: 0, refreshHz: null, histogram: {} }
    for (const now of counters) {
      const isNew = ageOf(now.pid) < (last ? spanMs : 0) + 2000
      const before = last?.counters.find(({ pid }) => pid === now.pid) ?? (isNew ? NOTHING : null)
      if (!before || (before.frames > 0 && before.since !== now.since) || now.frames < before.frames) return null
      frames.count += now.frames - before.frames
      frames.janky += now.jankyFrames - before.jankyFrames
      addHistogram(frames.histogram, now.histogram)
      addHistogram(frames.histogram, before.histogram, -1)
    }
    this.#hadFrames = frames.count > 0
    return this.#hadFrames ? { ...frames, refreshHz: await readRefreshHz(this.#device, signal) } : frames
  }
}
