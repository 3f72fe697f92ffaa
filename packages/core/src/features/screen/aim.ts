// Where an input is to land, and the checks that it will.

import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { API, commands, isBefore, parseKeyboardArea } from '@droiddeck/android'
import type { Call } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { Refusal } from '../../kernel/policy/refusal.ts'
import type { Device } from '../devices/index.ts'
import type { ScreenServices } from './feature.ts'
import { type Point, perform } from './gestures.ts'
import { type Input, pointOf } from './input-schema.ts'
import { AROUND_INPUT, readOrShow, requireFocusOn } from './look.ts'
import { hasPlace, holds, type Outline, type ScreenElement } from './outline.ts'
import { readWindows } from './read-screen.ts'

/** For an app to begin to react. uiautomator then waits until the screen is still. */
export const REACTION_MS = 300

export type InputCall = Call<Input, ScreenServices> & { device: Device }

export interface Aim {
  /** null if it is not known. Coordinates work without it. */
  before: Outline | null
  display: number
  at: Point
  /** That of the ref, or the field that text is to go into. */
  element: ScreenElement | null
}

const has = (element: ScreenElement | null | undefined, state: string): boolean =>
  element?.states.includes(state) ?? false
const isField = (element: ScreenElement): boolean => has(element, 'field') || has(element, 'password')

/** A dump waits up to 10 s for a still screen, so it comes first only where an element has to be found. */
export const looksFirst = ({ ref, action }: Input): boolean => ref !== undefined || action === 'text'

function requirePlace(device: Device, element: ScreenElement): void {
  if (hasPlace(element)) return
  // Up to Android 13 a dump is clipped to the screen less its system bars (DumpCommand.java), so scrolling cannot help.
  const why = isBefore(API.android14, device.sdk)
    ? 'has no known place: up to Android 13, uiautomator gives none for the lowest controls. Find it with adb_screenshot, and give x and y.'
    : 'has no area on the screen. Scroll it into view.'
  throw new DroidDeckError('ARGS_INVALID', `ref: ${element.ref} ${why}`)
}

async function aimAtRef(call: InputCall, ref: string, signal: AbortSignal): Promise<Aim> {
  const { device, input } = call
  const before = await readOrShow(call, device, signal)
  requireFocusOn(input.display, before)
  const element = before.element(ref)
  const { display } = before.surroundings
  if (has(element, 'disabled') && input.action !== 'swipe')
    throw new DroidDeckError('ARGS_INVALID', `ref: ${ref} is disabled.`)
  if (input.action === 'text' && has(element, 'focused')) return { before, display, element, at: pointOf() }
  if (input.action === 'text' && !isField(element))
    throw new DroidDeckError('ARGS_INVALID', `ref: ${ref} is no text field. Tap it, and then type without ref.`)
  requirePlace(device, element)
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
  const sizes = [
    [natural.width, natural.height],
    [natural.height, natural.width],
  ].filter((_, turn) => turn === (rotation ?? turn) % 2)
  const { x, y } = pointOf(input.x, input.y)
  if (!sizes.some(([width = 0, height = 0]) => x < width && y < height))
    throw new DroidDeckError('ARGS_INVALID', `${x},${y} is outside the screen, which is ${sizes[0]?.join('×')}.`)
}

/** Text is typed without it too, but then nothing checks which field it goes into. */
function lookForField(call: InputCall, signal: AbortSignal): Promise<Outline | null> {
  return call.services.screen.read(call, call.device, signal, AROUND_INPUT).catch((error: unknown) => {
    if (error instanceof Refusal) throw error
    return null
  })
}

export async function aim(call: InputCall, signal: AbortSignal): Promise<Aim> {
  const { device, input, services, caller } = call
  if (input.ref) return aimAtRef(call, input.ref, signal)
  const outline = looksFirst(input) ? await lookForField(call, signal) : services.screen.lastShown(device, caller)
  const { surroundings, rotation } = outline && looksFirst(input) ? outline : await readWindows(device, signal)
  const isOfThisWindow = isDeepStrictEqual(outline?.surroundings, surroundings)
  const before = isOfThisWindow ? outline : null
  const focused = surroundings.display
  const at = pointOf(input.x, input.y)
  // They may be from a screenshot of display 0, or from the outline of another.
  if (input.x !== undefined && input.display === undefined && focused !== 0)
    throw new DroidDeckError(
      'ARGS_INVALID',
      `display: say which x and y are of, since display ${focused} has the focus.`,
    )
  const display = input.display ?? focused
  await checkOnScreen(call, display, display === 0 ? rotation : null, signal)
  const fields = input.action === 'text' && display === focused ? before?.elements.filter(isField) : []
  const element =
    fields?.findLast((one) => (input.x === undefined ? has(one, 'focused') : holds(one.bounds, at))) ?? null
  return { before, display, at, element }
}

/** The keyboard moves fields about as it opens, so one is known by what it is, and by its place among its like. */
function identityOf({ elements }: Outline, field: ScreenElement | undefined): string {
  const describe = (one: ScreenElement | undefined): string =>
    JSON.stringify([one?.kind, one?.id, has(one, 'password')])
  const alike = elements.filter((one) => describe(one) === describe(field))
  return `${describe(field)} ${field && alike.indexOf(field)}`
}

/** Taps the field that was named, and makes sure that the text will not go into another. */
export async function focusField(
  call: InputCall,
  { before, display, at, element }: Aim,
  signal: AbortSignal,
): Promise<void> {
  const { device, input } = call
  if (input.x === undefined && (!input.ref || has(element, 'focused'))) return
  await perform(device, display, { action: 'tap', at }, signal)
  await sleep(REACTION_MS, null, { signal })
  if (!before || !element) return
  const now = await readOrShow(call, device, signal)
  const focused = now.elements.find((one) => isField(one) && has(one, 'focused'))
  if (identityOf(now, focused) === identityOf(before, element)) return
  const advice = 'Look with adb_ui. To type into whatever has the focus, leave ref, x and y out.'
  throw new DroidDeckError(
    'INPUT_FAILED',
    `The field was tapped, and did not take the focus. Nothing was typed. ${advice}`,
  )
}
