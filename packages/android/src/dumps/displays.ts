// `dumpsys display` (DisplayManagerService.java) and `wm size`.

/**
 * For each logical display, which `am start` takes, the id of the panel behind it, which `screencap` takes. A foldable's
 * viewports may list both its panels as display 0, and the active one counts. With the screen off neither is active, so
 * the logical display's own word (LogicalDisplay.java) goes before theirs.
 */
export function parsePhysicalDisplays(dump: string): Map<number, string> {
  const viewports = [...dump.matchAll(/DisplayViewport\{([^{}]*?)displayId=(\d{1,9}), uniqueId='local:(\d+)'/g)]
  const isActive = ([, flags = '']: RegExpExecArray): number => Number(!flags.includes('isActive=false'))
  viewports.sort((a, b) => isActive(a) - isActive(b))
  const panels = new Map(viewports.map(([, , id, panel = '']) => [Number(id), panel]))
  for (const line of linesWith(dump, 'mBaseDisplayInfo=')) {
    const id = /, displayId (\d{1,9})\b/.exec(line)?.[1]
    const panel = /uniqueId "local:(\d+)"/.exec(line)?.[1]
    if (id !== undefined && panel !== undefined) panels.set(Number(id), panel)
  }
  return panels
}

/** The ids of all panels, lit or dark. */
export function parsePanelIds(dump: string): string[] {
  return [...new Set([...dump.matchAll(/uniqueId[= ]["']local:(\d+)/g)].map(([, id = '']) => id))]
}

/** The rate at which apps draw on display 0, to a tenth. It is told from Android 14 (DisplayDeviceInfo.java). */
export function parseRenderRateHz(dump: string): number | null {
  const panel = parsePhysicalDisplays(dump).get(0)
  const line = linesWith(dump, 'DisplayDeviceInfo{').find((one) => one.includes(`uniqueId="local:${panel}"`))
  const rate = Number(/, renderFrameRate (\d{1,4}(?:\.\d+)?),/.exec(line ?? '')?.[1])
  return rate >= 1 ? Math.round(10 * rate) / 10 : null
}

function linesWith(dump: string, text: string): string[] {
  return dump.split('\n').filter((line) => line.includes(text))
}

/** Reads `wm size`: the size that apps and `input` go by, in the display's natural orientation. */
export function parseScreenSize(output: string): { width: number; height: number } | null {
  const [, width, height] = [...output.matchAll(/^(?:Physical|Override) size: (\d{1,6})x(\d{1,6})\b/gm)].at(-1) ?? []
  return width ? { width: Number(width), height: Number(height) } : null
}
