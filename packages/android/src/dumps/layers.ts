// `dumpsys SurfaceFlinger --list` and `--latency LAYER` (SurfaceFlinger.cpp, FrameTracker.cpp).

/** SurfaceFlinger keeps so many of each layer's frames. */
export const LAYER_FRAMES_KEPT = 127

/** The time of a frame that has yet to reach the display is INT64_MAX. */
const PENDING_NS = 2 ** 63

/** The layers that an app draws into, by the names that `--latency` takes. */
export interface AppLayers {
  surfaceViews: string[]
  windows: string[]
}

export interface LayerFrames {
  /** When each reached the display, in milliseconds of the device's monotonic clock. The oldest first. */
  presentedMs: number[]
  /** Whether every slot is taken, so that older frames may have been pushed out. */
  isFull: boolean
}

/** null for text that is no list of layers, of which one always belongs to a window or a display. */
export function parseLayerNames(dump: string): string[] | null {
  const names = dump
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    // From Android 15 each name is wrapped in a description of its layer (RequestedLayerState.cpp).
    .map((line) => /^RequestedLayerState\{(.*#\d+)[ }]/.exec(line)?.[1] ?? line)
  return names.some((name) => /#\d+$|^[\w.]+\/[\w.$]+$|^StatusBar$/.test(name)) ? names : null
}

/**
 * A SurfaceView is "SurfaceView - TITLE" up to Android 11 and "SurfaceView[TITLE]" from 12, where its frames go to a child
 * with "(BLAST)" in its name (SurfaceView.java). An activity's title starts with its package.
 */
export function layersOfApp(names: readonly string[], app: string): AppLayers {
  const own = [...new Set(names)].filter((name) => !name.startsWith('Background for'))
  const views = own.filter((name) => name.includes(`SurfaceView - ${app}/`) || name.includes(`SurfaceView[${app}/`))
  const buffered = views.filter((name) => name.includes('(BLAST)'))
  return {
    surfaceViews: buffered.length > 0 ? buffered : views,
    windows: own.filter((name) => name.replace(/^VRI-/, '').startsWith(`${app}/`)),
  }
}

/** null for text that is not `--latency`'s. A layer that is gone, or has no buffer of its own, has no frames. */
export function parseLayerFrames(dump: string): LayerFrames | null {
  if (!/^\d+\s*?(\n|$)/.test(dump)) return null
  // Android 7 may give two layers one name, and then prints a table for each.
  const tables = dump.split(/\n\r?\n/).map((table): LayerFrames => {
    const times = [...table.matchAll(/^\d{1,19}\t(\d{1,19})\t\d{1,19}\r?$/gm)].map(([, time]) => Number(time))
    return {
      presentedMs: times.filter((time) => time > 0 && time < PENDING_NS).map((time) => time / 1e6),
      isFull: times.length >= LAYER_FRAMES_KEPT && !times.includes(0),
    }
  })
  const newestOf = ({ presentedMs }: LayerFrames): number => presentedMs.at(-1) ?? 0
  return tables.reduce((newest, table) => (newestOf(table) > newestOf(newest) ? table : newest))
}
