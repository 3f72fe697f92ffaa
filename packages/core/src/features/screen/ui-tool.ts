import { z } from 'zod'
import { counted, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { serialParameter } from '../devices/index.ts'
import { planLook } from './accessibility.ts'
import { frontText, outlineLines, resultOf } from './describe.ts'
import { deviceTool } from './feature.ts'
import { displayNumberParameter, readOrShow, requireFocusOn } from './look.ts'
import { hasPlace, type ScreenElement } from './outline.ts'
import { READ_SCREEN_MS } from './read-screen.ts'

function placeText(element: ScreenElement): string {
  const { bounds } = element
  return hasPlace(element)
    ? ` at ${bounds.slice(0, 2)} to ${bounds.slice(2)}`
    : ' at an unknown place. Use adb_screenshot'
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
  // Not a fixed effect, which hosts are told is harmless: a look interrupts accessibility services.
  effect: () => 'read',
  summary: () => 'Read the screen',
  deadlineMs: () => 3 * READ_SCREEN_MS,
  plan: async (call) => ({
    ...(await planLook(call, call.device, call.signal)),
    async run({ signal }) {
      const { query, display } = call.input
      const outline = await readOrShow(call, call.device, signal)
      requireFocusOn(display, outline)
      call.services.screen.noteShown(call.device, call.caller, outline)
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
      ...outlineLines(elements, TEXT_LIMIT - 800, (element) => (query ? placeText(element) : '')),
    ].join('\n')
  },
})
