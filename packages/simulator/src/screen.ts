import { fail, optionValues, type Program } from './program.ts'

const [WIDTH, HEIGHT] = [540, 1200]
const PANEL = '4619827259835644672'

export const dumpDisplay: Program = () =>
  `  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:${PANEL}', physicalPort=0}]\n`

/** A list of notes while the app runs, and a grid of icons while it does not. */
async function draw(isAppInFront: boolean): Promise<Buffer> {
  const { PNG } = await import('pngjs')
  const image = new PNG({ width: WIDTH, height: HEIGHT })
  const fill = (colour: string, left: number, top: number, width: number, height: number): void => {
    for (let y = top; y < top + height; y++)
      image.data.fill(`${colour}ff`, (y * WIDTH + left) * 4, (y * WIDTH + left + width) * 4, 'hex')
  }
  fill(isAppInFront ? 'f1f3f4' : '1f3450', 0, 0, WIDTH, HEIGHT)
  if (isAppInFront) fill('0a704e', 0, 0, WIDTH, 130)
  for (let row = 0; row < 5; row++) {
    const top = 160 + row * 170
    if (!isAppInFront) for (let column = 0; column < 4; column++) fill('74adff', 44 + column * 124, top, 80, 80)
    else {
      fill('ffffff', 20, top, WIDTH - 40, 150)
      fill('1c2128', 44, top + 28, 160 + ((row * 67) % 150), 20)
      fill('b6bcc6', 44, top + 76, 420, 12)
    }
  }
  return PNG.sync.write(image, { filterType: 1 })
}

export const screencap: Program = async (args, { device, stdout }) => {
  const [panel = PANEL] = optionValues(args, '-d')
  if (panel !== PANEL) fail(`Invalid display ID: ${panel}`)
  const [png, path] = [await draw(device.isDemoAppRunning), args.find((arg) => arg.startsWith('/'))]
  if (path) device.storage.write(path, png)
  else await stdout(png)
  return ''
}
