// Where an input is to land, and the checks that it will.
import { setTimeout as sleep } from 'node:timers/promises'
import { commands, parseKeyboardArea } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Call } from '../../kernel/tool.ts'
import type { Device } from '../devices/service.ts'
import { type Point, perform } from './gestures.ts'
import { type Input, pointOf } from './input-schema.ts'
import { readOrShow, requireFocusOn } from './look.ts'
import { holds, type Outline, type ScreenElement } from './outline.ts'

/** For an app to begin to react. uiautomator then waits until the screen is still. */
export const REACTION_MS = 300

export type InputCall = Call<Input> & { device: Device }

export interface Aim {
  /** null if the screen cannot be read, which is what coordinates are for. */
  before: Outline | null
  display: number
  at: Point
  /** That of the ref, or the field that text is to go into. */
  element: ScreenElement | null
}

const has = (element: ScreenElement | null | undefined, state: string): boolean =>
  element?.states.includes(state) ?? false
const isField = (element: ScreenElement): boolean => has(element, 'field') || has(element, 'password')

async function aimAtRef(call: InputCall, ref: string, signal: AbortSignal): Promise<Aim> {
  const { device, input } = call
  const before = await readOrShow(call, device, signal)
  requireFocusOn(input.display, before)
  const [element, { display }] = [before.element(ref), before.surroundings]
  if (has(element, 'disabled') && input.action !== 'swipe')
    throw new DroidDeckError('ARGS_INVALID', `ref: ${ref} is disabled.`)
  if (input.action === 'text' && has(element, 'focused')) return { before, display, element, at: pointOf() }
  if (input.action === 'text' && !isField(element))
    throw new DroidDeckError('ARGS_INVALID', `ref: ${ref} is no text field. Tap it, and then type without ref.`)
  const keyboard = parseKeyboardArea(await device.said(commands.keyboardWindow, signal))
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

export async function aim(call: InputCall, signal: AbortSignal): Promise<Aim> {
  const { device, input, services } = call
  if (input.ref) return aimAtRef(call, input.ref, signal)
  const before = await services.screen.read(device, signal).catch(() => null)
  const [focused, at] = [before?.surroundings.display ?? 0, pointOf(input.x, input.y)]
  // They may be from a screenshot of display 0, or from the outline of another.
  if (input.x !== undefined && input.display === undefined && focused !== 0)
    throw new DroidDeckError(
      'ARGS_INVALID',
      `display: say which x and y are of, since display ${focused} has the focus.`,
    )
  const display = input.display ?? focused
  await checkOnScreen(call, display, display === 0 && before ? before.rotation : null, signal)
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
