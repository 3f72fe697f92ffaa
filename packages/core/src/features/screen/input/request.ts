import type { Point } from '../geometry.ts'
import type { ScreenCall } from '../read-outline.ts'
import { type Gesture, keyOf, LONG_PRESS_MS, SWIPE_MS } from './gestures.ts'

/** An input before its target is found on the screen. The caller has checked that it has the fields of its action. */
export interface InputRequest {
  action: Gesture['action']
  display?: number
  ref?: string
  x?: number
  y?: number
  toX?: number
  toY?: number
  text?: string
  key?: string | number
}

export interface InputCall extends ScreenCall {
  input: InputRequest
}

/** A dump waits up to 10 s for a still screen, so it comes first only where an element has to be found. */
export const readsFirst = ({ ref, action }: InputRequest): boolean => ref !== undefined || action === 'text'

export const pointOf = (x = 0, y = 0): Point => ({ x: Math.round(x), y: Math.round(y) })

export function gestureOf({ action, toX, toY, text = '', key = '' }: InputRequest, at: Point): Gesture {
  if (action === 'text') return { action, text }
  if (action === 'key') return { action, key: keyOf(key) }
  if (action === 'swipe') return { action, at, to: pointOf(toX, toY), durationMs: SWIPE_MS }
  return action === 'tap' ? { action, at } : { action, at, durationMs: LONG_PRESS_MS }
}
