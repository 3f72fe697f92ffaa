// `dumpsys display` (DisplayManagerService.java, DisplayDeviceInfo.java, DisplayViewport.java) and screencap.cpp.
import { API, isBefore } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'
import { draw } from '../device/draw.ts'
import { fail, lines, optionValues, type Program } from './program.ts'

const DUMP_MS = 60
const CAPTURE_MS = 250
const DARK_PANEL_SIZE = { width: 260, height: 512 }

interface Panel {
  id: string
  isLit: boolean
}

/** In SurfaceFlinger's order. Before Android 10 a panel has a plain number, and no device folds. */
function panelsOf({ sdk, quirks }: SimulatedDevice): Panel[] {
  if (isBefore(API.android10, sdk)) return [{ id: '0', isLit: true }]
  const lit = { id: '4619827259835644672', isLit: true }
  return quirks.has('foldable') ? [{ id: '4619827259835644673', isLit: false }, lit] : [lit]
}

/** An adaptive panel, which Android knows from 15, signals more often than frames can be shown. */
export function syncSignalHz({ sdk, quirks, vitals }: SimulatedDevice): number {
  return quirks.has('adaptive-refresh') && !isBefore(API.android15, sdk) ? 240 : vitals.refreshHz
}

function viewportLine(device: SimulatedDevice): string {
  if (isBefore(API.android10, device.sdk))
    return '  mDefaultViewport=DisplayViewport{valid=true, displayId=0, orientation=0}'
  const viewports = panelsOf(device).map(({ id, isLit }) => {
    const activity = isBefore(API.android11, device.sdk) ? '' : ` isActive=${isLit},`
    return `DisplayViewport{type=INTERNAL, valid=true,${activity} displayId=0, uniqueId='local:${id}', physicalPort=0}`
  })
  return `  mViewports=[${viewports.join(', ')}]`
}

function panelLine(device: SimulatedDevice, { id, isLit }: Panel): string {
  const { width, height } = isLit ? device.screen.size : DARK_PANEL_SIZE
  const rate = (isLit ? device.vitals.refreshHz : 30).toFixed(1)
  const signal = isBefore(API.android15, device.sdk) ? '' : `, vsync=${syncSignalHz(device).toFixed(1)}`
  const fields = [
    `uniqueId="local:${id}"`,
    `${width} x ${height}`,
    'modeId 1',
    ...(isBefore(API.android14, device.sdk) ? [] : [`renderFrameRate ${rate}`]),
    'defaultModeId 1',
    `supportedModes [{id=1, width=${width}, height=${height}, fps=${rate}${signal}}]`,
    `state ${isLit ? 'ON' : 'OFF'}`,
  ]
  return `  DisplayDeviceInfo{"Built-in Screen": ${fields.join(', ')}}`
}

const dumpDisplay: Program = async (_, { device, signal }) => {
  await device.spend(DUMP_MS, signal)
  const panels = panelsOf(device)
  const number = isBefore(API.android10, device.sdk) ? '' : ', displayId 0'
  const shown = panels.find(({ isLit }) => isLit)?.id
  return lines([
    'DISPLAY MANAGER (dumpsys display)',
    viewportLine(device),
    '',
    `Display Devices: size=${panels.length}`,
    ...panels.map((panel) => panelLine(device, panel)),
    '',
    'Logical Displays: size=1',
    '  Display 0:',
    '    mDisplayId=0',
    `    mBaseDisplayInfo=DisplayInfo{"Built-in Screen"${number}, uniqueId "local:${shown}", state ON}`,
  ])
}

export const DISPLAY_DUMPS: Record<string, Program> = { display: dumpDisplay }

export const DISPLAY_PROGRAMS: Record<string, Program> = {
  async screencap(args, { device, signal, stdout, stderr }) {
    const panels = panelsOf(device)
    const [wanted] = optionValues(args, '-d')
    const panel = panels.find(({ id }) => id === (wanted ?? id)) ?? fail(`Invalid display ID: ${wanted}`)
    if (wanted === undefined && panels.length > 1 && !isBefore(API.android14, device.sdk))
      await stderr('[Warning] Multiple displays were found, but no display id was specified!\n')
    const { page, size } = device.screen
    const png = await (panel.isLit ? draw(page, size) : draw({ ...page, fill: '000000', views: [] }, DARK_PANEL_SIZE))
    await device.spend(CAPTURE_MS, signal)
    const path = args.find((arg) => arg.startsWith('/'))
    if (path) device.storage.write(path, png)
    else await stdout(png)
    return ''
  },
}
