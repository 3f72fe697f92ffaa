import { clip, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { deviceTool } from '../../kernel/tool.ts'
import { type Aftermath, aftermath } from './aftermath.ts'
import { type Aim, aim, focusField, type InputCall } from './aim.ts'
import { changesText } from './describe.ts'
import { gestureSummary, perform } from './gestures.ts'
import { gestureOf, type Input, input, pointOf } from './input-schema.ts'
import { elementName } from './outline.ts'
import { checkOwnPhone } from './own-phone.ts'
import { READ_SCREEN_MS } from './read-screen.ts'

const summaryOf = (given: Input, { at, element }: Aim): string =>
  gestureSummary(gestureOf(given, at), element && elementName(element))

async function act(
  call: InputCall,
  target: Aim,
  { signal, done }: Pick<InputCall, 'signal' | 'done'>,
): Promise<Aftermath & { did: string; typedAs: string | null }> {
  const { device, services } = call
  await checkOwnPhone(call, device, signal)
  const [gesture, startedAt] = [gestureOf(call.input, target.at), device.nowAtEarliest()]
  const typedAs =
    gesture.action === 'text' ? services.screen.typedOn(device).add(gesture.text, target.before?.labels) : null
  if (gesture.action === 'text') await focusField(call, target, signal)
  await perform(device, target.display, gesture, signal)
  done('The input was sent.')
  return { did: summaryOf(call.input, target), typedAs, ...(await aftermath(call, target.before, startedAt, signal)) }
}

export const inputTool = deviceTool({
  name: 'adb_input',
  description:
    'Taps, swipes, types or presses a key. Then it says what changed on the screen, with new refs, and any crash.',
  input,
  effect: 'interact',
  summary: (given) => gestureSummary(gestureOf(given, pointOf(given.x, given.y)), given.ref && 'an element'),
  deadlineMs: () => 8 * READ_SCREEN_MS,
  async plan(call) {
    const {
      device,
      services,
      input: { text, ref },
    } = call
    const seenInputs = services.screen.inputCount(device)
    const target = await aim(call, call.signal)
    const isShown = text !== undefined && target.element?.states.includes('field')
    return {
      summary: summaryOf(call.input, target),
      package: (ref && target.before?.package) || undefined,
      review: () => ({ details: isShown ? [{ label: 'Text', values: [text] }] : [] }),
      run: (work) =>
        services.screen.inTurn(device, work.signal, async () => {
          const isCurrent = services.screen.inputCount(device) === seenInputs
          const current = isCurrent ? target : await aim(call, work.signal)
          return services.logs.of(device).holding(() => act(call, current, work))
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
