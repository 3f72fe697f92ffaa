import type { Work } from '../../kernel/calls/work.ts'
import { checkStillGranted } from '../../kernel/policy/policy.ts'
import { clip, TEXT_LIMIT } from '../../kernel/text-form.ts'
import { planLook } from './accessibility.ts'
import { type Aftermath, aftermath } from './aftermath.ts'
import { type Aim, aim, focusField, type InputCall, looksFirst } from './aim.ts'
import { changesText } from './describe.ts'
import { deviceTool } from './feature.ts'
import { gestureSummary, perform } from './gestures.ts'
import { gestureOf, type Input, input, pointOf } from './input-schema.ts'
import { elementName } from './outline.ts'
import { checkOwnPhone } from './own-phone.ts'
import { READ_SCREEN_MS } from './read-screen.ts'

interface SentInput {
  target: Aim
  startedAt: number
  typedAs: string | null
}

interface InputResult extends Aftermath {
  did: string
  typedAs: string | null
}

const summaryOf = (given: Input, { at, element }: Pick<Aim, 'at' | 'element'>): string =>
  gestureSummary(gestureOf(given, at), element && elementName(element))

/** For a plan that may not look. The ref is checked against the screen before the input is sent. */
function summaryFromLastLook({ services, device, caller, input }: InputCall): string | undefined {
  const element = services.screen.lastShown(device, caller)?.elements.find(({ ref }) => ref === input.ref)
  return element && summaryOf(input, { at: pointOf(), element })
}

async function send(call: InputCall, target: Aim, { signal, done }: Work): Promise<SentInput> {
  const { device, services } = call
  await checkOwnPhone(call, device, signal)
  const gesture = gestureOf(call.input, target.at)
  const startedAt = Date.now()
  const typedAs =
    gesture.action === 'text' ? services.screen.typedOn(device).add(gesture.text, target.before?.labels) : null
  if (gesture.action === 'text') {
    checkStillGranted(call, device)
    await focusField(call, target, signal)
  }
  // Each step before this one can take seconds.
  checkStillGranted(call, device)
  await perform(device, target.display, gesture, signal)
  done('The input was sent.')
  return { target, startedAt, typedAs }
}

/** `plannedAim` gives the plan's aim, if that still holds when the input's turn comes. */
function act(call: InputCall, plannedAim: () => Aim | null, work: Work): Promise<InputResult> {
  const { device, services, input } = call
  return services.logs.of(device).holding(() =>
    services.screen.inTurn(device, work.signal, {
      looksFirst: looksFirst(input),
      async send() {
        checkStillGranted(call, device)
        return send(call, plannedAim() ?? (await aim(call, work.signal)), work)
      },
      lookAfter: async ({ target, startedAt, typedAs }) => ({
        did: summaryOf(input, target),
        typedAs,
        ...(await aftermath(call, target.before, startedAt, work.signal)),
      }),
    }),
  )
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
    const { device, services, signal } = call
    const { text, ref } = call.input
    const seenInputs = services.screen.inputCount(device)
    // A plan comes before approval, so it may not interrupt an accessibility service.
    const mustNotLook = looksFirst(call.input) && (await planLook(call, device, signal)).interaction !== null
    const target = mustNotLook ? null : await aim(call, signal)
    const isShown = text !== undefined && target?.element?.states.includes('field')
    return {
      summary: target ? summaryOf(call.input, target) : summaryFromLastLook(call),
      package: (ref && target?.before?.package) || undefined,
      async review(work) {
        const { details } = (await planLook(call, device, work.signal)).review()
        return { details: [...(isShown ? [{ label: 'Text', values: [text] }] : []), ...details] }
      },
      run: (work) => act(call, () => (services.screen.inputCount(device) === seenInputs ? target : null), work),
      ending: ({ crashes }) => ({
        outcome: 'ok',
        message: crashes[0] ? `Then ${crashes[0].package ?? 'a process'} crashed.` : null,
      }),
    }
  },
  text({ did, typedAs, screen, changes, crashes, crashTotal, problems }) {
    const told = crashes.slice(0, 3)
    const head = [
      `Done: ${did}.${typedAs ? ` Where the screen repeats it, it reads ${typedAs}.` : ''}`,
      ...told.map(({ summary }) => `Crashed: ${clip(summary, 700)}`),
      ...((crashTotal ?? 0) > told.length ? [`These are the latest ${told.length} of ${crashTotal} crashes.`] : []),
      ...(crashes[0] ? ['adb_watch_crash gives the stack.'] : []),
      ...problems.map((problem) => clip(problem, 700)),
    ].join('\n')
    return [head, ...(screen ? changesText(screen, changes, TEXT_LIMIT - head.length) : [])].join('\n')
  },
})
