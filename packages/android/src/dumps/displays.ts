/**
 * Reads `dumpsys display` (DisplayViewport.java): for each logical display, which `am start` takes, the id of the panel
 * behind it, which `screencap` takes. A foldable lists both its panels as display 0, and the active one counts.
 */
export function parsePhysicalDisplays(dump: string): Map<number, string> {
  const viewports = [...dump.matchAll(/DisplayViewport\{([^{}]*?)displayId=(\d{1,9}), uniqueId='local:(\d+)'/g)]
  const isActive = ([, flags = '']: RegExpExecArray): number => Number(!flags.includes('isActive=false'))
  return new Map(viewports.sort((a, b) => isActive(a) - isActive(b)).map(([, , id, panel = '']) => [Number(id), panel]))
}

/** Reads `wm size`: the size that apps and `input` go by, in the display's natural orientation. */
export function parseScreenSize(output: string): { width: number; height: number } | null {
  const [, width, height] = [...output.matchAll(/^(?:Physical|Override) size: (\d{1,6})x(\d{1,6})\b/gm)].at(-1) ?? []
  return width ? { width: Number(width), height: Number(height) } : null
}
