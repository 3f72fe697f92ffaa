// Where an input is to land, and the checks that it will.

import { isDeepStrictEqual } from 'node:util'
import { API, commands, isBefore, parseKeyboardArea } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import { Refusal } from '../../../kernel/policy/refusal.ts'
import type { Device } from '../../devices/index.ts'
import { centreOf, contains, hasArea, type Point, pointText } from '../geometry.ts'
import { messages } from '../messages.ts'
import { OPTIONAL_READ, readOutline, requireFocusOn } from '../read-outline.ts'
import { hasState, type Outline, type ScreenElement } from '../reading/outline.ts'
import { readWindows } from '../reading/windows.ts'
import { type InputCall, pointOf, readsFirst } from './request.ts'

export interface InputTarget {
  /** The screen before the input, or null if that is not known. Coordinates work without it. */
  before: Outline | null
  display: number
  at: Point
  /** The ref's element, or the field that text is to go into. */
  element: ScreenElement | null
}

export const takesText = (element: ScreenElement): boolean =>
  hasState(element, 'field') || hasState(element, 'password')

function requireArea(device: Device, { ref, bounds }: ScreenElement): void {
  if (hasArea(bounds)) return
  // Up to Android 13 a dump is clipped to the screen less its system bars (DumpCommand.java), so scrolling cannot help.
  const cause = isBefore(API.android14, device.sdk) ? messages.refBoundsUnknown : messages.refOffScreen
  throw new DroidDeckError('ARGS_INVALID', cause({ ref }))
}

async function resolveRef(call: InputCall, ref: string, signal: AbortSignal): Promise<InputTarget> {
  const { device, input } = call
  const before = await readOutline(call, signal)
  requireFocusOn(input.display, before)
  const element = before.element(ref)
  const { display } = before.surroundings
  if (hasState(element, 'disabled') && input.action !== 'swipe')
    throw new DroidDeckError('ARGS_INVALID', messages.refDisabled({ ref }))
  if (input.action === 'text' && hasState(element, 'focused'))
    return { before, display, element, at: centreOf(element.bounds) }
  if (input.action === 'text' && !takesText(element))
    throw new DroidDeckError('ARGS_INVALID', messages.refNoField({ ref }))
  requireArea(device, element)
  const keyboard = parseKeyboardArea(await device.runUnchecked(commands.keyboardWindow, signal))
  return { before, display, element, at: before.pointOn(element, keyboard) }
}

/** `input` takes any point, and says nothing. Without a known rotation, either way round will do. */
async function checkOnScreen(
  { device, input, services }: InputCall,
  display: number,
  rotation: number | null,
  signal: AbortSignal,
): Promise<void> {
  const natural = input.x === undefined ? null : await services.screen.naturalSize(device, display, signal)
  if (!natural) return
  const turned = { width: natural.height, height: natural.width }
  const size = (rotation ?? 0) % 2 === 0 ? natural : turned
  const possibleSizes = rotation === null ? [natural, turned] : [size]
  const point = pointOf(input.x, input.y)
  if (possibleSizes.some(({ width, height }) => point.x < width && point.y < height)) return
  throw new DroidDeckError('ARGS_INVALID', messages.outsideScreen({ point: pointText(point), ...size }))
}

/** Text is typed without an outline too, but then nothing checks which field it goes into. */
function readForField(call: InputCall, signal: AbortSignal): Promise<Outline | null> {
  return call.services.screen.read(call, call.device, signal, OPTIONAL_READ).catch((error: unknown) => {
    if (error instanceof Refusal) throw error
    return null
  })
}

export async function resolveTarget(call: InputCall, signal: AbortSignal): Promise<InputTarget> {
  const { device, input, services, caller } = call
  if (input.ref) return resolveRef(call, input.ref, signal)
  const outline = readsFirst(input) ? await readForField(call, signal) : services.screen.lastShown(device, caller)
  const { surroundings, rotation } = outline && readsFirst(input) ? outline : await readWindows(device, signal)
  const isOfThisWindow = isDeepStrictEqual(outline?.surroundings, surroundings)
  const before = isOfThisWindow ? outline : null
  const focused = surroundings.display
  const at = pointOf(input.x, input.y)
  // The coordinates may be from a screenshot of display 0, or from the outline of another.
  if (input.x !== undefined && input.display === undefined && focused !== 0)
    throw new DroidDeckError('ARGS_INVALID', messages.displayAmbiguous({ focused }))
  const display = input.display ?? focused
  await checkOnScreen(call, display, display === 0 ? rotation : null, signal)
  const fields = input.action === 'text' && display === focused ? before?.elements.filter(takesText) : []
  const element =
    fields?.findLast((one) => (input.x === undefined ? hasState(one, 'focused') : contains(one.bounds, at))) ?? null
  return { before, display, at, element }
}
