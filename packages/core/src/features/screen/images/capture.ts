import {
  API,
  commands,
  findPng,
  firstErrorLine,
  isBefore,
  parsePanelIds,
  parsePhysicalDisplays,
} from '@droiddeck/android'
import { mapStrings } from '@droiddeck/messages'
import { z } from 'zod'
import { DroidDeckError } from '../../../kernel/error.ts'
import { refusedWith } from '../../../kernel/input/schema-message.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'

const MAX_PNG_BYTES = 64 * 1024 * 1024
const MAX_PIXELS = 64_000_000
/** A panel's id has its maker and model in the upper bits. Android numbers displays from 0. */
const MAX_DISPLAY_NUMBER = 9999

/** The facts, read anew at each connection, of the devices that have one panel. */
const singlePanelled = new WeakSet<object>()

export const displayParameter = z
  .union([z.int().min(0), z.string().regex(/^\d{1,20}$/, refusedWith(messages.expectedDigits()))])
  .optional()
  .describe('Its number; or as text, its id in SurfaceFlinger.')

export interface Capture {
  png: Buffer
  width: number
  height: number
}

async function panelOf(device: Device, display: number | string, signal: AbortSignal): Promise<string> {
  // Before Android 10, screencap takes the number itself.
  if (Number(display) > MAX_DISPLAY_NUMBER || isBefore(API.android10, device.sdk)) return String(display)
  const panels = parsePhysicalDisplays(await device.runUnchecked(commands.displays, signal))
  const panel = panels.get(Number(display))
  if (panel === undefined && panels.size > 0) {
    const known = [...panels.keys()].sort().join(', ')
    throw new DroidDeckError('ARGS_INVALID', messages.noSuchPanel({ display, known }))
  }
  return panel ?? String(display)
}

/**
 * null where screencap's own choice is right. screencap takes the first panel, which on a foldable may be the dark one, and up to
 * Android 13 it does not warn of that (screencap.cpp).
 */
async function activePanel(device: Device, signal: AbortSignal): Promise<string | null> {
  const { facts } = device
  if (isBefore(API.android10, device.sdk) || (facts && singlePanelled.has(facts))) return null
  const dump = await device.runUnchecked(commands.displays, signal)
  const panels = parsePanelIds(dump)
  if (facts && panels.length === 1) singlePanelled.add(facts)
  return panels.length > 1 ? (parsePhysicalDisplays(dump).get(0) ?? null) : null
}

async function capturePanel(device: Device, panel: string | null, signal: AbortSignal): Promise<Capture> {
  const { stdout, stderr, exitCode } = await device
    .requireTransport()
    .runForBytes(commands.screenshot(panel), MAX_PNG_BYTES, signal)
  // A failure to compress exits with 0.
  const { start, end } = findPng(stdout)
  const output = `${stderr}\n${stdout.subarray(0, start ?? 500)}`
  if (exitCode !== 0 || start === null || end === null) {
    const reason =
      start === null || exitCode !== 0
        ? mapStrings(firstErrorLine(output), (line) => line.replace(/\.$/, ''))
        : messages.imageCutShort()
    throw new DroidDeckError('SCREENSHOT_FAILED', messages.noImage({ reason }))
  }
  const png = stdout.subarray(start, end)
  const width = png.readUInt32BE(16)
  const height = png.readUInt32BE(20)
  if (width * height > MAX_PIXELS) throw new DroidDeckError('LIMIT_EXCEEDED', messages.imageTooLarge({ width, height }))
  return { png, width, height }
}

export async function capture(
  device: Device,
  display: number | string | undefined,
  signal: AbortSignal,
): Promise<Capture> {
  const panel = display === undefined ? await activePanel(device, signal) : await panelOf(device, display, signal)
  return capturePanel(device, panel, signal)
}
