import { z } from 'zod'
import { counted, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { serialParameter } from '../devices/index.ts'
import { deviceTool } from './feature.ts'
import { hasArea } from './geometry.ts'
import { messages } from './messages.ts'
import { displayNumberParameter, showOutline } from './read-outline.ts'
import { planScreenRead } from './reading/accessibility.ts'
import { frontText, outlineLines, resultOf } from './reading/describe.ts'
import type { ScreenElement } from './reading/outline.ts'
import { READ_SCREEN_MS } from './reading/uiautomator.ts'

function boundsText({ bounds }: ScreenElement): string {
  return hasArea(bounds)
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
  // Hosts are told that a fixed `read` is harmless, and a dump interrupts accessibility services.
  effect: () => 'read',
  action: ({ display }) => ({ name: 'read', params: { display }, summary: messages.readScreen() }),
  deadlineMs: () => 3 * READ_SCREEN_MS,
  plan: async (call) => ({
    ...(await planScreenRead(call, call.device, call.signal)),
    async run({ signal }) {
      const { query, display } = call.input
      const outline = await showOutline(call, display, signal)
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
      ...outlineLines(elements, TEXT_LIMIT - 800, (element) => (query ? boundsText(element) : '')),
    ].join('\n')
  },
})
