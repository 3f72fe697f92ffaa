import { createHash } from 'node:crypto'
import { withDeadline } from '@droiddeck/adb'
import { commands, parsePhysicalDisplays } from '@droiddeck/android'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { capture } from './images/capture.ts'
import { messages } from './messages.ts'
import { panelGesture, sizeParameter } from './panel-gesture.ts'
import { screencapTool, screenshotTool } from './screenshot-tools.ts'
import { uiTool } from './ui-tool.ts'

const screenProcedure = procedure
  .input(z.object({ device: z.string(), display: z.int().min(0).default(0) }))
  .use(({ ctx: { services, signal }, input, next }) => {
    const limit = { milliseconds: services.config.timeoutMs, message: messages.noAnswer(), signals: [signal] }
    return withDeadline(limit, (limited) =>
      next({ ctx: { device: services.devices.byId(input.device), signal: limited } }),
    )
  })

export const screenRouter = router({
  screenshot: screenshotTool,
  screencap: screencapTool,
  ui: uiTool,
  send: panelGesture,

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

  /** The size that an outline's bounds go by. */
  inputSize: screenProcedure
    .input(z.object({ picture: sizeParameter }))
    .query(({ ctx: { services, device, signal }, input }) =>
      services.screen.inputSize(device, input.display, input.picture, signal),
    ),
})
