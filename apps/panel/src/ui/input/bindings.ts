/** A key as KeyboardEvent names it, after any modifiers. `Mod` is ⌘ on Apple's systems and Ctrl elsewhere. */
export type Binding = readonly string[]

export type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent)

/** A chord's modifiers as this system has them, and then its key. */
export const partsOf = (chord: string): string[] => chord.replace('Mod', IS_APPLE ? 'Meta' : 'Ctrl').split(' ')

function isPressed(chord: string, { key, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): boolean {
  const parts = partsOf(chord)
  const wanted = parts.at(-1)?.replace('Space', ' ') ?? ''
  // Whether a digit or a sign needs Shift depends on the keyboard's layout.
  const isShiftRight = /^[^a-z]$/.test(wanted) || shiftKey === parts.includes('Shift')
  return (
    // A browser's autofill sends presses that have no key.
    wanted.toLowerCase() === key?.toLowerCase() &&
    isShiftRight &&
    !altKey &&
    ctrlKey === parts.includes('Ctrl') &&
    metaKey === parts.includes('Meta')
  )
}

/** The id of the binding that a key press matches, if any. */
export function matchBinding<Id extends string>(bindings: Record<Id, Binding>, press: KeyPress): Id | undefined {
  return (Object.keys(bindings) as Id[]).find((id) => bindings[id].some((chord) => isPressed(chord, press)))
}

export const FIND_KEYS = { open: ['Mod f'], next: ['Enter'], previous: ['Shift Enter'], close: ['Escape'] }
