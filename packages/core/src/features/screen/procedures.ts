import { createHash } from 'node:crypto'
import { withDeadline } from '@droiddeck/adb'
import { commands, parsePhysicalDisplays } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { toDroidDeckError } from '../../kernel/error.ts'
import { checkEnabled } from '../../kernel/policy/policy.ts'
import { capture } from './capture.ts'
import { procedure } from './feature.ts'
import { type Gesture, gestureSummary, keyOf, keyParameter, type Point, perform, textParameter } from './gestures.ts'
import { inputTool } from './input-tool.ts'
import { screencapTool, screenshotTool } from './screenshot-tools.ts'
import type { Size } from './service.ts'
import { uiTool } from './ui-tool.ts'

const share = z.number().min(0).max(1)
/** As shares of the picture. */
const place = z.strictObject({ x: share, y: share })
const size = z.strictObject({ width: z.int().min(1), height: z.int().min(1) })
const durationMs = z.int().min(1).max(10_000)

const panelGesture = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('tap'), at: place }),
  z.strictObject({ action: z.literal('long-press'), at: place, durationMs }),
  z.strictObject({ action: z.literal('swipe'), at: place, to: place, durationMs }),
  z.strictObject({ action: z.literal('text'), text: textParameter }),
  z.strictObject({ action: z.literal('key'), key: keyParameter.transform(keyOf) }),
])

function inPixels(gesture: Extract<Gesture, { at: Point }>, { width, height }: Size): Gesture {
  const scaled = ({ x, y }: Point): Point => ({
    x: Math.min(width - 1, Math.floor(x * width)),
    y: Math.min(height - 1, Math.floor(y * height)),
  })
  return { ...gesture, at: scaled(gesture.at), ...('to' in gesture && { to: scaled(gesture.to) }) }
}

const screenProcedure = procedure
  .input(z.object({ device: z.string(), display: z.int().min(0).default(0) }))
  .use(({ ctx: { services, signal }, input, next }) => {
    const limit = { milliseconds: services.config.timeoutMs, message: 'The device does not answer.', signals: [signal] }
    return withDeadline(limit, (limited) =>
      next({ ctx: { device: services.devices.byId(input.device), signal: limited } }),
    )
  })

export const screenRouter = router({
  screenshot: screenshotTool,
  screencap: screencapTool,
  ui: uiTool,
  input: inputTool,

  displays: screenProcedure.query(async ({ ctx: { device, signal } }) =>
    [...parsePhysicalDisplays(await device.runUnchecked(commands.displays, signal)).keys()].sort((a, b) => a - b),
  ),

  /** One picture. The panel asks for each, so none is taken while nobody looks. `png` is null if it is the one `seen`. */
  frame: screenProcedure
    .input(z.object({ seen: z.string().nullable() }))
    .query(async ({ ctx: { device, signal }, input: { display, seen } }) => {
      const { png, width, height } = await capture(device, display || undefined, signal)
      const hash = createHash('sha256').update(png).digest('hex')
      return { hash, width, height, png: hash === seen ? null : png.toString('base64') }
    }),

  /** That of an outline's bounds. */
  inputSize: screenProcedure
    .input(z.object({ picture: size }))
    .query(({ ctx: { services, device, signal }, input }) =>
      services.screen.inputSize(device, input.display, input.picture, signal),
    ),

  /** A person's own touch, which cannot wait for uiautomator as adb_input does. */
  send: screenProcedure
    .input(z.object({ gesture: panelGesture, picture: size }))
    .mutation(async ({ ctx: { services, caller, device, signal }, input: { display, gesture: given, picture } }) => {
      const { config, ledger, devices, screen } = services
      checkEnabled('adb_input', config)
      const gesture = 'at' in given ? inPixels(given, await screen.inputSize(device, display, picture, signal)) : given
      const isSameTyping = screen.typedOn(device).follow(gesture)
      screen.countInput(device)
      if (isSameTyping) return perform(device, display, gesture, signal)
      const summary = gesture.action === 'text' ? 'Type text' : gestureSummary(gesture)
      const id = ledger.open({
        ...{ caller, tool: 'adb_input', effect: 'interact', action: { name: 'gesture', summary }, package: null },
        ...{ serial: device.serial, deviceKey: devices.historyKey(device), simulated: device.simulated },
      })
      ledger.start(id, 'not-needed', device.nowAtEarliest())
      try {
        await perform(device, display, gesture, signal)
        ledger.settle(id, { outcome: 'ok' }, null)
      } catch (cause) {
        const { code, message } = toDroidDeckError(cause)
        ledger.settle(id, { outcome: code === 'INPUT_FAILED' ? 'failed' : 'unknown', code, message }, null)
        throw cause
      }
    }),
})
