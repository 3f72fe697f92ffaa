import { draw } from '../device/draw.ts'
import { fail, optionValues, type Program } from './program.ts'

const PANEL = '4619827259835644672'

const dumpDisplay: Program = () =>
  `  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:${PANEL}', physicalPort=0}]\n`

export const DISPLAY_DUMPS: Record<string, Program> = { display: dumpDisplay }

export const DISPLAY_PROGRAMS: Record<string, Program> = {
  async screencap(args, { device, stdout }) {
    const [panel = PANEL] = optionValues(args, '-d')
    if (panel !== PANEL) fail(`Invalid display ID: ${panel}`)
    const [png, path] = [await draw(device.screen.page, device.screen.size), args.find((arg) => arg.startsWith('/'))]
    if (path) device.storage.write(path, png)
    else await stdout(png)
    return ''
  },
}
