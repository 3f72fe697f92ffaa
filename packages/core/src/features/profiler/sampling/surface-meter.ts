// The frames that gfxinfo does not see, as SurfaceFlinger showed them.
import {
  commands,
  type Histogram,
  type LayerFrames,
  layersOfApp,
  parseLayerFrames,
  parseLayerNames,
} from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'
import type { SurfaceFrames } from '../profile.ts'
import { readRefreshHz } from './readings.ts'

const MAX_LAYERS = 4
/** SurfaceFlinger cannot tell a slow frame from an app that has nothing to draw. This long a wait is taken for the latter. */
const PAUSE_MS = 250

/**
 * By name, those that have shown a frame. null if the app has no surface of its own, and empty if it has one of which
 * SurfaceFlinger tells nothing. A window counts only if `isWindowDrawnByApp`, since gfxinfo has its frames otherwise.
 */
async function readLayers(
  device: Device,
  app: string,
  isWindowDrawnByApp: boolean,
  signal: AbortSignal,
): Promise<Map<string, LayerFrames> | null> {
  const { surfaceViews, windows } = layersOfApp(await device.read(commands.layers, parseLayerNames, signal), app)
  const names = surfaceViews.length === 0 && isWindowDrawnByApp ? windows : surfaceViews
  if (names.length === 0) return null
  const layers = new Map<string, LayerFrames>()
  for (const name of names.slice(-MAX_LAYERS)) {
    const frames = await device.read(commands.layerFrames(name), parseLayerFrames, signal)
    if (frames.presentedMs.length > 0) layers.set(name, frames)
  }
  const isStill = layers.size > 0 && [...layers.values()].every(({ presentedMs }) => presentedMs.length === 1)
  return names === windows && isStill ? null : layers
}

function intervalsOf(times: readonly number[]): number[] {
  return times
    .slice(1)
    .map((time, index) => time - (times[index] ?? time))
    .filter((ms) => ms > 0 && ms < PAUSE_MS)
}

function histogramOf(intervals: readonly number[]): Histogram {
  const histogram: Histogram = {}
  for (const ms of intervals) histogram[Math.floor(ms)] = (histogram[Math.floor(ms)] ?? 0) + 1
  return histogram
}

/** For frames of which SurfaceFlinger kept only the last: the rate is theirs, and how many came before is unknown. */
function keptFrames({ presentedMs }: LayerFrames): SurfaceFrames {
  const intervals = intervalsOf(presentedMs)
  const count = presentedMs.length
  const averageMs = intervals.reduce((sum, ms) => sum + ms, 0) / intervals.length || PAUSE_MS
  return { spanMs: Math.round(count * averageMs), count, refreshHz: null, histogram: histogramOf(intervals) }
}

function framesSince(layer: LayerFrames, lastSeenMs: number, spanMs: number): SurfaceFrames {
  const { presentedMs, isFull } = layer
  const seen = presentedMs.filter((time) => time <= lastSeenMs).length
  if (seen === 0 && isFull) return { ...keptFrames(layer), isPartial: true }
  const intervals = intervalsOf(presentedMs.slice(Math.max(0, seen - 1)))
  return { spanMs, count: presentedMs.length - seen, refreshHz: null, histogram: histogramOf(intervals) }
}

const newestOf = ({ presentedMs }: LayerFrames): number => presentedMs.at(-1) ?? 0

/** Those of the layer that drew last. undefined if the app has no surface of its own, and null if it cannot be measured. */
export async function readLastSurfaceFrames(
  device: Device,
  app: string,
  isWindowDrawnByApp: boolean,
  signal: AbortSignal,
): Promise<SurfaceFrames | null | undefined> {
  const layers = await readLayers(device, app, isWindowDrawnByApp, signal)
  if (!layers) return undefined
  const [latest] = [...layers.values()].sort((a, b) => newestOf(b) - newestOf(a))
  return latest ? { ...keptFrames(latest), refreshHz: await readRefreshHz(device, signal) } : null
}

/** Turns each layer's last frames into those since the last look. Of several layers, the busiest counts. */
export class SurfaceMeter {
  readonly #device: Device
  readonly #app: string
  #last: { layers: Map<string, LayerFrames> | null; at: number } | null = null

  constructor(device: Device, app: string) {
    this.#device = device
    this.#app = app
  }

  /** Whether the last look found that the app has no surface of its own. */
  get isAbsent(): boolean {
    return this.#last?.layers === null
  }

  forget(): void {
    this.#last = null
  }

  /**
   * undefined if the app has no surface of its own, and null if it cannot be measured. `firstSpanMs` is the age of an app
   * that has just started. For any other, the first look has nothing to subtract, and is undefined too.
   */
  async read(
    isWindowDrawnByApp: boolean,
    firstSpanMs: number | null,
    signal: AbortSignal,
  ): Promise<SurfaceFrames | null | undefined> {
    const last = this.#last
    const layers = await readLayers(this.#device, this.#app, isWindowDrawnByApp, signal)
    const at = performance.now()
    this.#last = { layers, at }
    if (layers?.size === 0) return null
    const spanMs = last ? Math.round(at - last.at) : firstSpanMs
    if (!layers || spanMs === null) return undefined
    const [busiest] = [...layers]
      .map(([name, layer]) => {
        const before = last?.layers?.get(name)
        return framesSince(layer, before ? newestOf(before) : newestOf(layer) - spanMs, spanMs)
      })
      .sort((a, b) => b.count / b.spanMs - a.count / a.spanMs)
    return busiest?.count ? { ...busiest, refreshHz: await readRefreshHz(this.#device, signal) } : busiest
  }
}
