import { z } from 'zod'
import { DroidDeckError } from '../../kernel/error.ts'
import { counted, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { deviceTool, serialParameter } from '../../kernel/tool.ts'
import type { Context } from '../../kernel/trpc.ts'
import type { Device } from '../devices/service.ts'
import { capture } from './capture.ts'
import { frontText, outlineLines, resultOf } from './describe.ts'
import { keep } from './keep.ts'
import type { Outline } from './outline.ts'
import { READ_SCREEN_MS } from './read-screen.ts'

export const displayNumberParameter = z.int().min(0).max(9999).optional()

/** A failure names a screenshot, which is then all there is to go by. */
export async function readOrShow({ services }: Context, device: Device, signal: AbortSignal): Promise<Outline> {
  try {
    return await services.screen.read(device, signal)
  } catch (cause) {
    if (!(cause instanceof DroidDeckError) || cause.code !== 'UI_UNAVAILABLE') throw cause
    const shown = await capture(device, undefined, signal)
      .then(({ png }) => keep(services.config.screenshotDir, png))
      .then(
        (path) => `A screenshot is in ${path}`,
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

export const uiTool = deviceTool({
  name: 'adb_ui',
  description:
    "Outlines what can be read or touched on the screen, with a ref for adb_input. Fields' contents are left out. It disturbs a running UI test.",
  input: z.strictObject({
    serial: serialParameter,
    display: displayNumberParameter,
    query: z
      .string()
      .min(1)
      .max(1000)
      .optional()
      .describe('Part of a label or an id, in any case. Matches come with their bounds.'),
  }),
  effect: 'read',
  summary: () => 'Read the screen',
  deadlineMs: () => 3 * READ_SCREEN_MS,
  plan: (call) => ({
    async run({ signal }) {
      const { query, display } = call.input
      const outline = await readOrShow(call, call.device, signal)
      requireFocusOn(display, outline)
      const showing = query ? outline.showing(query) : outline.elements
      const elements = outline.elements.filter(
        (element) => showing.includes(element) || element.id?.toLowerCase().includes(query?.toLowerCase() ?? ''),
      )
      return { ...resultOf(outline), elements, total: outline.elements.length }
    },
  }),
  text(screen, { input: { query } }) {
    const { elements, total } = screen
    const count = query ? `${elements.length} of ${counted(total, 'element')} match.` : `${counted(total, 'element')}.`
    const advice = total === 0 ? ' An app that draws by itself, such as a game, shows only in adb_screenshot.' : ''
    return [
      `${frontText(screen)} ${count}${advice}`,
      ...outlineLines(elements, TEXT_LIMIT - 800, ({ bounds }) =>
        query ? ` at ${bounds.slice(0, 2)} to ${bounds.slice(2)}` : '',
      ),
    ].join('\n')
  },
})
