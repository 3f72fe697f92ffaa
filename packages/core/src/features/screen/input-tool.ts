import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { clip, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { type Call, deviceTool, serialParameter } from '../../kernel/tool.ts'
import { headline } from '../crashes/service.ts'
import type { Device } from '../devices/service.ts'
import { gapsSince } from '../logs/service.ts'
import { changesBetween, changesText, resultOf, type ScreenChanges, type ScreenResult } from './describe.ts'
import {
  type Gesture,
  gestureSummary,
  keyOf,
  keyParameter,
  LONG_PRESS_MS,
  type Point,
  perform,
  SWIPE_MS,
  textParameter,
} from './gestures.ts'
import { elementName, type Outline, type ScreenElement } from './outline.ts'
import { checkOwnPhone } from './own-phone.ts'
import { READ_SCREEN_MS } from './read-screen.ts'
import { displayNumberParameter, readOrShow, requireFocusOn } from './ui-tool.ts'

/** For an app to begin to react. uiautomator then waits until the screen is still. */
const REACTION_MS = 300

const coordinate = z.number().min(0).max(100_000).optional()

const TAKES = {
  tap: ['ref', 'x', 'y'],
  'long-press': ['ref', 'x', 'y'],
  swipe: ['ref', 'x', 'y', 'toX', 'toY'],
  text: ['ref', 'x', 'y', 'text'],
  key: ['key'],
}

const input = z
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
type Input = z.output<typeof input>

const pointOf = (x = 0, y = 0): Point => ({ x: Math.round(x), y: Math.round(y) })

function gestureOf({ action, toX, toY, text = '', key = '' }: Input, at: Point): Gesture {
  if (action === 'text') return { action, text }
  if (action === 'key') return { action, key: keyOf(key) }
  if (action === 'swipe') return { action, at, to: pointOf(toX, toY), durationMs: SWIPE_MS }
  return action === 'tap' ? { action, at } : { action, at, durationMs: LONG_PRESS_MS }
}

function checkTarget({ action }: Input, element: ScreenElement): void {
  const has = (state: string): boolean => element.states.includes(state)
  if (has('disabled') && action !== 'swipe')
    throw new DroidDeckError('ARGS_INVALID', `ref: ${element.ref} is disabled.`)
  if (action === 'text' && !has('field') && !has('password') && !has('focused'))
    throw new DroidDeckError('ARGS_INVALID', `ref: ${element.ref} is no text field. Tap it, and then type without ref.`)
}

interface Aftermath {
  /** null if the screen could not be read. */
  screen: ScreenResult | null
  changes: ScreenChanges | null
  crashes: { id: number; issue: string | null; package: string | null; summary: string }[]
  problems: string[]
}

/** The action has happened, so nothing here may make the call fail: a caller would repeat it. */
async function aftermath(
  call: Call<Input> & { device: Device },
  before: Outline | null,
  startedAt: number,
  signal: AbortSignal,
): Promise<Aftermath> {
  const { device, services, input } = call
  const problems: string[] = []
  const noting = (what: string) => (cause: unknown) => {
    signal.throwIfAborted()
    problems.push(`${what} ${toDroidDeckError(cause).message}`)
    return null
  }
  const read = async (): Promise<Outline> => {
    const outline = await readOrShow(call, device, signal)
    requireFocusOn(input.display, outline)
    return outline
  }
  await sleep(REACTION_MS, null, { signal })
  const after = await read().catch(noting('The screen could not be read afterwards.'))
  const crashes = await services.crashes
    .since(device, startedAt, signal)
    .catch(noting('Crashes could not be looked for.'))
  const gap = gapsSince(services.logs.of(device), startedAt, null).at(-1)
  if (gap && crashes) problems.push(`A crash may have been missed. ${gap.message}`)
  const typed = services.screen.typedOn(device)
  return {
    screen: after && resultOf(after),
    changes: before && after && changesBetween(before, after),
    crashes: (crashes ?? []).map(({ message, ...crash }) => ({
      ...{ id: crash.id, issue: crash.issue, package: crash.package },
      summary: headline({ ...crash, message: message && typed.conceal(message) }),
    })),
    problems,
  }
}

export const inputTool = deviceTool({
  name: 'adb_input',
  description:
    'Taps, swipes, types or presses a key. Then it says what changed on the screen, with new refs, and any crash.',
  input,
  effect: 'interact',
  summary: (given) => gestureSummary(gestureOf(given, pointOf(given.x, given.y)), given.ref),
  deadlineMs: () => 6 * READ_SCREEN_MS,
  async plan(call) {
    const { device, input, services } = call
    const seen = input.ref ? await readOrShow(call, device, call.signal) : null
    if (seen) requireFocusOn(input.display, seen)
    const element = seen?.element(input.ref ?? '') ?? null
    if (element) checkTarget(input, element)
    const at = seen && element ? seen.pointOn(element) : pointOf(input.x, input.y)
    const gesture = gestureOf(input, at)
    const summary = gestureSummary(gesture, element && elementName(element))
    const display = seen?.surroundings.display ?? input.display ?? 0
    const needsFocus =
      gesture.action === 'text' && (element ? !element.states.includes('focused') : input.x !== undefined)
    // A screen that cannot be read is what coordinates are for.
    const before = seen ?? (await services.screen.read(device, call.signal).catch(() => null))
    await checkOwnPhone(call, device, call.signal)
    return {
      summary,
      package: seen?.package ?? undefined,
      review: () => ({ details: gesture.action === 'text' ? [{ label: 'Text', values: [gesture.text] }] : [] }),
      run: (work) =>
        services.logs.of(device).holding(async () => {
          const { signal } = work
          const typedAs = gesture.action === 'text' ? services.screen.typedOn(device).add(gesture.text) : null
          const startedAt = device.nowAtEarliest()
          if (needsFocus) {
            await perform(device, display, { action: 'tap', at }, signal)
            await sleep(REACTION_MS, null, { signal })
          }
          await perform(device, display, gesture, signal)
          work.done('The input was sent.')
          return { did: summary, typedAs, ...(await aftermath(call, before, startedAt, signal)) }
        }),
      ending: ({ crashes }) => ({
        outcome: 'ok',
        message: crashes[0] ? `Then ${crashes[0].package ?? 'a process'} crashed.` : null,
      }),
    }
  },
  text({ did, typedAs, screen, changes, crashes, problems }) {
    const head = [
      `Done: ${did}.${typedAs ? ` Where the screen repeats it, it reads ${typedAs}.` : ''}`,
      ...crashes.slice(0, 3).map(({ summary }) => `Crashed: ${clip(summary, 700)}`),
      ...(crashes[0] ? ['adb_watch_crash gives the stack.'] : []),
      ...problems.map((problem) => clip(problem, 700)),
    ].join('\n')
    return [head, ...(screen ? changesText(screen, changes, TEXT_LIMIT - head.length) : [])].join('\n')
  },
})
