import { z } from 'zod'
import { addIssue, refusedWith } from '../../kernel/input/schema-message.ts'
import { serialParameter } from '../devices/index.ts'
import { displayNumberParameter, keyParameter, textParameter } from '../screen/index.ts'
import { messages } from './messages.ts'

const coordinate = z.number().min(0).max(100_000).optional()

const ALLOWED_FIELDS = {
  tap: ['ref', 'x', 'y'],
  'long-press': ['ref', 'x', 'y'],
  swipe: ['ref', 'x', 'y', 'toX', 'toY'],
  text: ['ref', 'x', 'y', 'text'],
  key: ['key'],
}

export const inputSchema = z
  .strictObject({
    serial: serialParameter,
    display: displayNumberParameter,
    action: z.enum(['tap', 'long-press', 'swipe', 'text', 'key']),
    ref: z
      .string()
      .regex(/^[\da-z]{4}-\d{1,6}$/, refusedWith(messages.expectedRef()))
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
    const hasTarget = given.some((name) => ['ref', 'x', 'y'].includes(name))
    const point = rest.ref || (action === 'text' && !hasTarget) ? [] : ['x', 'y']
    const required = {
      tap: point,
      'long-press': point,
      swipe: [...point, 'toX', 'toY'],
      text: [...point, 'text'],
      key: ['key'],
    }
    const missing = required[action].filter((name) => !given.includes(name))
    const extra = given.filter((name) => !ALLOWED_FIELDS[action].includes(name))
    const needs = missing.includes('x') ? messages.needsOrRef : messages.needs
    if (missing[0]) addIssue(context, needs({ action, fields: missing.join(' and ') }))
    if (extra[0]) addIssue(context, messages.takesNo({ action, fields: extra.join(' or ') }))
    if (rest.ref && (given.includes('x') || given.includes('y'))) addIssue(context, messages.refOrPoint())
  })
