// The screen in words, for an agent.
import { showInvisible } from '@droiddeck/android'
import { clip, counted, fittingLines } from '../../../kernel/text-form.ts'
import { elementLine, elementName, type Outline, type ScreenElement, type Surroundings } from './outline.ts'

export interface ScreenResult extends Surroundings {
  package: string | null
  rotation: number
  elements: ScreenElement[]
}

export interface ScreenChanges {
  /** Whether the refs from before the action still hold. */
  keepsRefs: boolean
  windowBefore: string | null
  /** The refs of the elements that are new or different. */
  appeared: string[]
  /** The names of those that have gone or are different. */
  gone: string[]
}

export function resultOf({ surroundings, package: name, rotation, elements }: Outline): ScreenResult {
  return { ...surroundings, package: name, rotation, elements }
}

export function changesBetween(before: Outline, after: Outline): ScreenChanges {
  const keyOf = (element: ScreenElement): string => elementLine({ ...element, ref: '', depth: 0 })
  const notIn = (some: ScreenElement[], others: ScreenElement[]): ScreenElement[] => {
    const unmatched = Map.groupBy(others, keyOf)
    return some.filter((element) => !unmatched.get(keyOf(element))?.pop())
  }
  return {
    keepsRefs: before.fingerprint === after.fingerprint,
    windowBefore: before.surroundings.window,
    appeared: notIn(after.elements, before.elements).map(({ ref }) => ref),
    gone: notIn(before.elements, after.elements).map(elementName),
  }
}

export function frontText({ window, dialog, display, package: name }: ScreenResult): string {
  const front = `In front${display === 0 ? '' : ` on display ${display}`}: ${window ?? name ?? 'no window'}.`
  return showInvisible(
    clip(dialog ? `${front} A dialog (${dialog.kind}) blocks the screen: ${dialog.title}.` : front, 600),
  )
}

export function outlineLines(
  elements: readonly ScreenElement[],
  budget: number,
  ending: (element: ScreenElement) => string = () => '',
): string[] {
  const lines = fittingLines(
    elements.map((element) => elementLine(element) + ending(element)),
    budget - 100,
  )
  const more = elements.length - lines.length
  return more > 0 ? [...lines, `${counted(more, 'more element')} did not fit. adb_ui with query finds them.`] : lines
}

export function changesText(screen: ScreenResult, changes: ScreenChanges | null, budget: number): string[] {
  const { elements, window } = screen
  if (!changes) return [`${frontText(screen)} What changed is not known.`, ...outlineLines(elements, budget - 700)]
  const { keepsRefs, appeared, gone, windowBefore } = changes
  if (keepsRefs) {
    const changed = elements.filter(({ ref }) => appeared.includes(ref))
    const what = changed[0] ? 'Only these changed' : 'Nothing changed that uiautomator can see'
    return [`${what}, and the refs still hold.`, ...outlineLines(changed, budget - 100)]
  }
  const goneText = window === windowBefore && gone[0] ? ` Gone or changed: ${clip(gone.join(', '), 500)}.` : ''
  const head = `${window === windowBefore ? 'The screen changed' : 'The window changed'}, and so did the refs.`
  return [
    `${head} ${frontText(screen)}${goneText} A + marks what is new.`,
    ...outlineLines(elements, budget - 1300, ({ ref }) => (appeared.includes(ref) ? ' +' : '')),
  ]
}
