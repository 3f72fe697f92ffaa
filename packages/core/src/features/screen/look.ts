// How adb_ui and adb_input look at the screen.

import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import { capture } from './capture.ts'
import type { ScreenServices } from './feature.ts'
import type { Outline } from './outline.ts'
import type { ReadOptions } from './service.ts'

export const displayNumberParameter = z.int().min(0).max(9999).optional()

/** For a look that an input can do without. */
export const AROUND_INPUT: ReadOptions = { busyPauseMs: 60_000 }

/** A failure names a screenshot, which is then all there is to go by. */
export async function readOrShow(
  context: Context<ScreenServices>,
  device: Device,
  signal: AbortSignal,
  options?: ReadOptions,
): Promise<Outline> {
  const { services } = context
  try {
    return await services.screen.read(context, device, signal, options)
  } catch (cause) {
    if (!(cause instanceof DroidDeckError) || cause.code !== 'UI_UNAVAILABLE') throw cause
    const shown = await capture(device, undefined, signal)
      .then(({ png }) => services.artifacts.save(context.caller, 'screenshot.png', png, { folder: 'screenshots' }))
      .then(
        ({ path }) => `A screenshot is in ${path}`,
        (error: Error) => `A screenshot failed too: ${error.message}`,
      )
    throw new DroidDeckError(cause.code, `${cause.message} ${shown}`, { cause })
  }
}

export function requireFocusOn(display: number | undefined, { surroundings }: Outline): void {
  if (display === undefined || display === surroundings.display) return
  const why = `uiautomator reads only the display that has the focus, which is ${surroundings.display}`
  throw new DroidDeckError('UI_UNAVAILABLE', `${why}. Tap display ${display} by x and y, or launch an app on it.`)
}
