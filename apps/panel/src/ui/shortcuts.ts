// Every key of the panel, by where it applies. The handlers, the tooltips and the help sheet all read this table.

/** A key as KeyboardEvent names it, after any modifiers. `Mod` is ⌘ on Apple's systems and Ctrl elsewhere. */
export type Binding = readonly string[]

export const SHORTCUTS = {
  anywhere: {
    palette: ['Mod k'],
    help: ['?'],
    filter: ['/'],
    device: ['d'],
    app: ['a'],
    timeline: ['t'],
    beside: ['s'],
  },
  tabs: {
    logcat: ['1'],
    crashes: ['2'],
    profiler: ['3'],
    shell: ['4'],
    screen: ['5'],
    apps: ['6'],
    files: ['7'],
    frida: ['8'],
    health: ['9'],
    activity: ['0'],
  },
  logcat: { pause: ['p'], clear: ['c'], wrap: ['w'] },
  query: {
    suggest: ['Ctrl Space'],
    next: ['ArrowDown'],
    previous: ['ArrowUp'],
    accept: ['Tab', 'Enter'],
    close: ['Escape'],
  },
  log: {
    step: ['ArrowUp', 'ArrowDown'],
    extend: ['Shift ArrowUp', 'Shift ArrowDown'],
    page: ['PageUp', 'PageDown'],
    start: ['Home', 'Mod Home'],
    end: ['End', 'Mod End'],
    fold: ['Enter'],
    menu: ['.'],
    selectAll: ['Mod a'],
    copy: ['Mod c'],
    deselect: ['Escape'],
  },
  find: { open: ['Mod f'], next: ['Enter'], previous: ['Shift Enter'], close: ['Escape'] },
  terminal: {
    copy: ['Mod c', 'Ctrl Shift c'],
    interrupt: ['Ctrl c'],
    paste: ['Mod v', 'Ctrl Shift v'],
    leave: ['Shift Tab'],
  },
  // These are the device's and the browser's to act on.
  screen: {
    move: ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'],
    press: ['Enter'],
    back: ['Escape'],
    paste: ['Mod v'],
    leave: ['Tab'],
  },
  charts: {
    move: ['ArrowLeft', 'ArrowRight'],
    select: ['Shift ArrowLeft', 'Shift ArrowRight'],
    pan: ['PageUp', 'PageDown'],
    zoomIn: ['+', '='],
    zoomOut: ['-'],
    deselect: ['Escape'],
  },
  frida: { load: ['Mod Enter'] },
} satisfies Record<string, Record<string, Binding>>

export type Scope = keyof typeof SHORTCUTS
export type ShortcutIn<Where extends Scope> = keyof (typeof SHORTCUTS)[Where]

type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent)

/** Its modifiers as this system has them, and then its key. */
export const partsOf = (chord: string): string[] => chord.replace('Mod', IS_APPLE ? 'Meta' : 'Ctrl').split(' ')

function isPressed(chord: string, { key, ctrlKey, metaKey, shiftKey, altKey }: Press): boolean {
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

/** Which of a scope's shortcuts a key press is, if any. */
export function shortcutOf<Where extends Scope>(scope: Where, press: Press): ShortcutIn<Where> | undefined {
  const bindings: [string, Binding][] = Object.entries(SHORTCUTS[scope])
  const [id] = bindings.find(([, binding]) => binding.some((chord) => isPressed(chord, press))) ?? []
  return id as ShortcutIn<Where> | undefined
}
