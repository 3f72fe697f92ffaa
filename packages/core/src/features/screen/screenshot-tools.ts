import { join } from 'node:path'
import { formatBytes } from '@droiddeck/android'
import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { isMeantAsFolder, writeWhole } from '../../kernel/host-files/host-io.ts'
import { refusedWith } from '../../kernel/input/schema-message.ts'
import { type HostTarget, hostPath, hostPathParameter, hostTarget } from '../../kernel/policy/host-files.ts'
import type { Review } from '../../kernel/policy/review.ts'
import { serialParameter } from '../devices/index.ts'
import { devicePathParameter, surveyTarget, withFiles, writeTree } from '../files/index.ts'
import { deviceTool } from './feature.ts'
import { capture, displayParameter } from './images/capture.ts'
import { previewOf } from './images/preview.ts'
import { saveScreenshot } from './images/save-screenshot.ts'
import { messages } from './messages.ts'

const DEFAULT_OUT_PATH = '/sdcard/dsh-screencap.png'

async function localTarget(context: Context, localPath: string | undefined): Promise<HostTarget | null> {
  if (localPath === undefined) return null
  if (/\.(jpe?g|webp|gif|bmp)$/i.test(localPath)) throw new DroidDeckError('ARGS_INVALID', messages.notPng())
  const path = hostPath(context.caller, localPath)
  return hostTarget(context, (await isMeantAsFolder(localPath, path)) ? join(path, 'screenshot.png') : path)
}

async function saveAs(target: HostTarget, png: Buffer): Promise<string> {
  await writeWhole(target, (file) => file.writeFile(png))
  return target.path
}

function reviewOf(target: HostTarget | null, replaced: readonly string[]): Review {
  const all = [...replaced, ...(target?.exists ? [target.path] : [])]
  return {
    details: [
      ...(target ? [{ label: messages.toComputerLabel(), values: [target.path] }] : []),
      ...(all.length > 0 ? [{ label: messages.overwritesLabel(), values: all }] : []),
    ],
    loss: all.length > 0 ? messages.overwrittenFileLoss() : null,
  }
}

export const screenshotTool = deviceTool({
  name: 'adb_screenshot',
  description: 'Saves a PNG of the screen on this computer, and a scaled copy for a model that can see.',
  input: z.strictObject({
    serial: serialParameter,
    display: displayParameter,
    localPath: hostPathParameter.optional().describe("Default: DroidDeck's screenshot folder."),
  }),
  // Hosts are told that a fixed `read` is harmless, and localPath may name a file that would be overwritten.
  effect: () => 'read',
  action: ({ display }) => ({ name: 'screenshot', params: { display }, summary: messages.takeScreenshot() }),
  async plan(call) {
    const { device, input } = call
    const target = await localTarget(call, input.localPath)
    return {
      hostChange: target?.change,
      action: target
        ? {
            name: 'screenshot',
            params: { display: input.display, localPath: target.path },
            summary: messages.saveScreenshot({ path: target.path }),
          }
        : undefined,
      review: () => reviewOf(target, []),
      async run({ signal }) {
        const original = await capture(device, input.display, signal)
        const { png, width, height } = original
        const small = await previewOf(original, signal)
        const path = await (target ? saveAs(target, png) : saveScreenshot(call, png))
        const preview = {
          path: small === original ? path : await saveScreenshot(call, small.png),
          bytes: small.png.length,
          width: small.width,
          height: small.height,
          scale: Number((small.width / width).toFixed(4)),
        }
        return { path, bytes: png.length, width, height, preview }
      },
    }
  },
  image: ({ preview }) => preview.path,
  text: ({ path, bytes, width, height, preview }) =>
    `Saved a ${width}×${height} screenshot (${formatBytes(bytes)}) as ${path}` +
    (preview.path === path
      ? ''
      : `\nA ${preview.width}×${preview.height} copy is ${preview.path}\nDivide its coordinates by ${preview.scale} to get the screen's.`),
})

export const screencapTool = deviceTool({
  name: 'adb_screencap',
  description: 'Saves a PNG of the screen on the device, and on this computer too if localPath is given.',
  input: z.strictObject({
    serial: serialParameter,
    display: displayParameter,
    outPath: devicePathParameter
      .regex(/[^/.]$/, refusedWith(messages.expectedFilePath()))
      .default(DEFAULT_OUT_PATH)
      .describe('Another path needs approval.'),
    localPath: hostPathParameter.optional(),
  }),
  effect: ({ outPath }) => (outPath === DEFAULT_OUT_PATH ? 'read' : 'change'),
  action: ({ display, outPath }) => ({
    name: 'screenshot',
    params: { display, outPath },
    summary: messages.saveScreenshotOnDevice({ path: outPath }),
  }),
  async plan(call) {
    const { device, input, services } = call
    const entryOf = (size: number) => ({
      names: [],
      facts: { type: 'file' as const, mode: 0o660, size, modified: device.now() / 1000 },
    })
    const target = await localTarget(call, input.localPath)
    const survey = await withFiles(device, call, (files) => surveyTarget(files, input.outPath, [entryOf(0)]))
    return {
      hostChange: target?.change,
      review: () => reviewOf(target, survey.replaced),
      async run(work) {
        const { png, width, height } = await capture(device, input.display, work.signal)
        // screencap can write the file itself, but then a failure costs the old file and goes unchecked.
        const placement = { ...survey, entries: [entryOf(png.length)], read: () => [png] }
        await withFiles(device, work, (files) => writeTree(files, services.devices, placement))
        const localPath = target && (await saveAs(target, png))
        return { outPath: input.outPath, localPath, bytes: png.length, width, height }
      },
    }
  },
  text: ({ outPath, localPath, width, height }) =>
    `Saved a ${width}×${height} screenshot on the device as ${outPath}${localPath ? `, and here as ${localPath}` : ''}`,
})
