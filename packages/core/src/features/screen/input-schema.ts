import { z } from 'zod'
import { serialParameter } from '../devices/index.ts'
import { type Gesture, keyOf, keyParameter, LONG_PRESS_MS, type Point, SWIPE_MS, textParameter } from './gestures.ts'
import { displayNumberParameter } from './look.ts'

const coordinate = z.number().min(0).max(100_000).optional()

const TAKES = {
  tap: ['ref', 'x', 'y'],
  'long-press': ['ref', 'x', 'y'],
  swipe: ['ref', 'x', 'y', 'toX', 'toY'],
  text: ['ref', 'x', 'y', 'text'],
  key: ['key'],
}

export const input = z
  .strictObject({
    serial: serialParameter,
    display: displayNumberParameter,
    action: z.enum(['tap', 'long-press', 'swipe', 'text', 'key']),
    ref: z
      .string()
      .regex(/^[\da-z]{4}-\d{1,6}$/, 'expected a ref from adb_ui')
      .optional()
      .describe('From adb_ui. For text, the field to tap first.'),
    x: coordinate.describe("In the screen's pixels, in place of ref."),
    y: coordinate,
    toX: coordinate,
    toY: coordinate,
    text: textParameter.optional().describe('ASCII only. It is never stored.'),
    key: keyParameter.optional().describe('Such as BACK, HOME, RECENTS, ENTER or DEL, or a key code.'),
  })
  .superRefine(({ serial: _serial, display: _display, action, ...rest }, context) => {
    const given = Object.entries(rest).flatMap(([name, value]) => (value === undefined ? [] : name))
    const hasPlace = given.some((name) => ['ref', 'x', 'y'].includes(name))
    const place = rest.ref || (action === 'text' && !hasPlace) ? [] : ['x', 'y']
    const needs = {
      tap: place,
      'long-press': place,
      swipe: [...place, 'toX', 'toY'],
      text: [...place, 'text'],
      key: ['key'],
    }
    const [missing, extra] = [
      needs[action].filter((name) => !given.includes(name)),
      given.filter((name) => !TAKES[action].includes(name)),
    ]
    if (missing[0])
      context.addIssue(`${action} needs ${missing.join(' and ')}${missing.includes('x') ? ', or ref' : ''}`)
    if (extra[0]) context.addIssue(`${action} takes no ${extra.join(' or ')}`)
    if (rest.ref && (given.includes('x') || given.includes('y'))) context.addIssue('give either ref, or x and y')
  })
export type Input = z.output<typeof input>

export const pointOf = (x = 0, y = 0): Point => ({ x: Math.round(x), y: Math.round(y) })

export function gestureOf({ action, toX, toY, text = '', key = '' }: Input, at: Point): Gesture {
  if (action === 'text') return { action, text }
  if (action === 'key') return { action, key: keyOf(key) }
  if (action === 'swipe') return { action, at, to: pointOf(toX, toY), durationMs: SWIPE_MS }
  return action === 'tap' ? { action, at } : { action, at, durationMs: LONG_PRESS_MS }
}
