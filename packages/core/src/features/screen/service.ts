import { commands, parseScreenSize } from '@droiddeck/android'
import { unlessAborted } from '../../kernel/async/task.ts'
import type { Caller } from '../../kernel/calls/caller.ts'
import type { Context } from '../../kernel/calls/context.ts'
import type { Device } from '../devices/index.ts'
import { checkMayInterrupt } from './accessibility.ts'
import { capture } from './capture.ts'
import { withDumpLock } from './dump-lock.ts'
import { Outline } from './outline.ts'
import { previewOf } from './preview.ts'
import { AutomationBusyError, dumpUi, readWindows } from './read-screen.ts'
import { keepingRotationLock } from './rotation-lock.ts'
import { TypedTexts } from './typed.ts'
import type { UiDump } from './ui-dump.ts'

const SIZE_KEPT_MS = 5000

export interface Size {
  width: number
  height: number
}

export interface ReadOptions {
  /** Beside a UI test each dump is a crash on the device. For this long after one, fail without trying. */
  busyPauseMs?: number
}

export interface InputTurn<Sent, Result> {
  /** Whether `send` reads the screen first. */
  looksFirst: boolean
  send(): Promise<Sent>
  lookAfter(sent: Sent): Promise<Result>
}

interface DeviceScreen {
  typed: TypedTexts
  /** Android lets one uiautomator connect at a time, and kills a second. */
  lastDump: Promise<unknown>
  /** When the latest dump found another automation connected, if it did. */
  busyAt: number | null
  inputsSent: Promise<unknown>
  inputsFinished: Promise<unknown>
  inputCount: number
  shown: { outline: Outline; callerId: string; inputCount: number } | null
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

  async read(context: Context, device: Device, signal: AbortSignal, options: ReadOptions = {}): Promise<Outline> {
    const screen = this.#of(device)
    const dumping = screen.lastDump.then(() => this.#dump(context, device, signal, options))
    screen.lastDump = dumping.catch(() => null)
    const dump = await unlessAborted(dumping, signal)
    const { surroundings } = await readWindows(device, signal)
    return new Outline(dump, surroundings, (label) => screen.typed.conceal(label))
  }

  noteShown(device: Device, caller: Caller, outline: Outline): void {
    const screen = this.#of(device)
    screen.shown = { outline, callerId: caller.id, inputCount: screen.inputCount }
  }

  /** The latest outline that was given out, if this caller got it and no input has been sent since. */
  lastShown(device: Device, caller: Caller): Outline | null {
    const { shown, inputCount } = this.#of(device)
    return shown?.callerId === caller.id && shown.inputCount === inputCount ? shown.outline : null
  }

  /** While it stays the same, nobody has driven the screen through DroidDeck. */
  inputCount(device: Device): number {
    return this.#of(device).inputCount
  }

  countInput(device: Device): void {
    this.#of(device).inputCount++
  }

  /** Inputs are sent one at a time. The look after one can take 10 s, so only an input that looks first waits for it. */
  inTurn<Sent, Result>(device: Device, signal: AbortSignal, turn: InputTurn<Sent, Result>): Promise<Result> {
    const screen = this.#of(device)
    const sent = (turn.looksFirst ? screen.inputsFinished : screen.inputsSent)
      .then(() => signal.throwIfAborted())
      .then(turn.send)
      .finally(() => this.countInput(device))
    const finished = sent.then(turn.lookAfter)
    screen.inputsSent = sent.catch(() => null)
    screen.inputsFinished = Promise.allSettled([screen.inputsFinished, finished]).then(() => null)
    return unlessAborted(finished, signal)
  }

  async naturalSize(device: Device, display: number, signal: AbortSignal): Promise<Size | null> {
    const { sizes } = this.#of(device)
    const known = sizes.get(display)
    if (known && performance.now() - known.at < SIZE_KEPT_MS) return known.size
    const size = parseScreenSize(await device.runUnchecked(commands.screenSize(display), signal))
    sizes.set(display, { size, at: performance.now() })
    return size
  }

  /** The size that `input` goes by, turned as the picture is. With `wm size` set, a picture may have the panel's own. */
  async inputSize(device: Device, display: number, picture: Size, signal: AbortSignal): Promise<Size> {
    const { width, height } = (await this.naturalSize(device, display, signal)) ?? picture
    return width > height === picture.width > picture.height ? { width, height } : { width: height, height: width }
  }

  async #dump(
    context: Context,
    device: Device,
    signal: AbortSignal,
    { busyPauseMs = 0 }: ReadOptions,
  ): Promise<UiDump> {
    const screen = this.#of(device)
    if (screen.busyAt !== null && performance.now() - screen.busyAt < busyPauseMs) throw new AutomationBusyError()
    try {
      return await withDumpLock(context.services.config.dataDir, device, signal, async () => {
        await checkMayInterrupt(context, device, signal)
        screen.busyAt = null
        return keepingRotationLock(context, device, signal, () => dumpUi(device, signal))
      })
    } catch (error) {
      if (error instanceof AutomationBusyError) screen.busyAt = performance.now()
      throw error
    }
  }

  #of(device: Device): DeviceScreen {
    const screen = this.#screens.get(device) ?? {
      typed: new TypedTexts(),
      lastDump: Promise.resolve(),
      busyAt: null,
      inputsSent: Promise.resolve(),
      inputsFinished: Promise.resolve(),
      inputCount: 0,
      shown: null,
      sizes: new Map(),
    }
    this.#screens.set(device, screen)
    return screen
  }
}
