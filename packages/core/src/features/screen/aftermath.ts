import { setTimeout as sleep } from 'node:timers/promises'
import { toDroidDeckError } from '../../kernel/error.ts'
import { upward } from '../../kernel/upward.ts'
import { headline, type StoredCrash } from '../crashes/index.ts'
import { crashGapsSince } from '../logs/index.ts'
import { type InputCall, REACTION_MS } from './aim.ts'
import { changesBetween, resultOf, type ScreenChanges, type ScreenResult } from './describe.ts'
import { AROUND_INPUT, readOrShow, requireFocusOn } from './look.ts'
import type { Outline } from './outline.ts'

export interface Aftermath {
  /** null if the screen could not be read. */
  screen: ScreenResult | null
  changes: ScreenChanges | null
  crashes: { id: number; issue: string | null; package: string | null; summary: string }[]
  /** `crashes` has the latest of these. null if they could not be looked for. */
  crashTotal: number | null
  problems: string[]
}

/**
 * The action has happened, so nothing here may make the call fail: a caller would repeat it. `startedAt` is on this
 * computer's clock.
 */
export async function aftermath(
  call: InputCall,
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
    const outline = await readOrShow(call, device, signal, AROUND_INPUT)
    requireFocusOn(input.display, outline)
    services.screen.noteShown(device, call.caller, outline)
    return outline
  }
  await sleep(REACTION_MS, null, { signal })
  const after = await read().catch(noting('The screen could not be read afterwards.'))
  const crashes: { latest: StoredCrash[]; total: number } | null = await upward(services)
    .crashes.since(device, startedAt, signal)
    .catch(noting('Crashes could not be looked for.'))
  const gap = crashGapsSince(services.logs.of(device), startedAt, null).at(-1)
  if (gap && crashes) problems.push(`A crash may have been missed. ${gap.message}`)
  const typed = services.screen.typedOn(device)
  return {
    screen: after && resultOf(after),
    changes: before && after && changesBetween(before, after),
    crashes: (crashes?.latest ?? []).map(({ message, ...crash }) => ({
      id: crash.id,
      issue: crash.issue,
      package: crash.package,
      summary: headline({ ...crash, message: message && typed.conceal(message) }),
    })),
    crashTotal: crashes?.total ?? null,
    problems,
  }
}
