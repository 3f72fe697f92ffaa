import { z } from 'zod'
import { counted, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { deviceTool, serialParameter } from '../../kernel/tool.ts'
import { frontText, outlineLines, resultOf } from './describe.ts'
import { displayNumberParameter, readOrShow, requireFocusOn } from './look.ts'
import { READ_SCREEN_MS } from './read-screen.ts'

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
