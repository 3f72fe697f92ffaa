import { commands, parseScreenSize } from '@droiddeck/android'
import { unlessAborted } from '../../kernel/task.ts'
import type { Device } from '../devices/service.ts'
import { capture } from './capture.ts'
import { Outline } from './outline.ts'
import { previewOf } from './preview.ts'
import { dumpUi, readSurroundings } from './read-screen.ts'
import { TypedTexts } from './typed.ts'

export { elementLine, type ScreenElement } from './outline.ts'
export { READ_SCREEN_MS } from './read-screen.ts'

const SIZE_KEPT_MS = 5000

export interface Size {
  width: number
  height: number
}

interface DeviceScreen {
  typed: TypedTexts
  /** Android lets one uiautomator connect at a time, and kills a second. */
  lastDump: Promise<unknown>
  lastTurn: Promise<unknown>
  inputCount: number
  sizes: Map<number, { size: Size | null; at: number }>
}

/** The screen as a PNG of 1 MB at most. */
export async function takePreview(device: Device, signal: AbortSignal): Promise<Buffer> {
  return (await previewOf(await capture(device, undefined, signal), signal)).png
}

export class ScreenService {
  readonly #screens = new WeakMap<Device, DeviceScreen>()

  typedOn(device: Device): TypedTexts {
    return this.#of(device).typed
  }

  async read(device: Device, signal: AbortSignal): Promise<Outline> {
    const screen = this.#of(device)
    const dumping = screen.lastDump.then(() => dumpUi(device, signal))
    screen.lastDump = dumping.catch(() => null)
    const dump = await unlessAborted(dumping, signal)
    return new Outline(dump, await readSurroundings(device, signal), (label) => screen.typed.conceal(label))
  }

  /** While it stays the same, nobody has driven the screen through DroidDeck. */
  inputCount(device: Device): number {
    return this.#of(device).inputCount
  }

  countInput(device: Device): void {
    this.#of(device).inputCount++
  }

  /** One input at a time, from the look before it to the look after it. */
  inTurn<Result>(device: Device, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const screen = this.#of(device)
    const turn = screen.lastTurn
      .then(() => signal.throwIfAborted())
      .then(work)
      .finally(() => this.countInput(device))
    screen.lastTurn = turn.catch(() => null)
    return unlessAborted(turn, signal)
  }

  async naturalSize(device: Device, display: number, signal: AbortSignal): Promise<Size | null> {
    const { sizes } = this.#of(device)
    const known = sizes.get(display)
    if (known && performance.now() - known.at < SIZE_KEPT_MS) return known.size
    const size = parseScreenSize(await device.said(commands.screenSize(display), signal))
    sizes.set(display, { size, at: performance.now() })
    return size
  }

  /** The size that `input` goes by, turned as the picture is. With `wm size` set, a picture may have the panel's own. */
  async inputSize(device: Device, display: number, picture: Size, signal: AbortSignal): Promise<Size> {
    const { width, height } = (await this.naturalSize(device, display, signal)) ?? picture
    return width > height === picture.width > picture.height ? { width, height } : { width: height, height: width }
  }

  #of(device: Device): DeviceScreen {
    const screen = this.#screens.get(device) ?? {
      typed: new TypedTexts(),
      lastDump: Promise.resolve(),
      lastTurn: Promise.resolve(),
      inputCount: 0,
      sizes: new Map(),
    }
    this.#screens.set(device, screen)
    return screen
  }
}
