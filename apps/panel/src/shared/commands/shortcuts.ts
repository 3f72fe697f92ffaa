// Every key of the panel, by where it applies. The handlers, the tooltips and the help sheet all read this table.
import { type Binding, FIND_KEYS, type KeyPress, matchBinding } from '../../ui/input/bindings.ts'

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
  logcat: { pause: ['p'], clear: ['c'], wrap: ['w'], time: ['g'] },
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
  issues: {
    step: ['ArrowUp', 'ArrowDown'],
    extend: ['Shift ArrowUp', 'Shift ArrowDown'],
    toggle: ['Space'],
    selectAll: ['Mod a'],
    delete: ['Delete', 'Backspace'],
    leave: ['Escape'],
  },
  find: FIND_KEYS,
  terminal: {
    copy: ['Mod c', 'Ctrl Shift c'],
    interrupt: ['Ctrl c'],
    paste: ['Mod v', 'Ctrl Shift v'],
    leave: ['Shift Tab'],
  },
  // The device and the browser act on these keys. The table only documents them.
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

/** Which of a scope's shortcuts a key press is, if any. */
export function shortcutOf<Where extends Scope>(scope: Where, press: KeyPress): ShortcutIn<Where> | undefined {
  return matchBinding<string>(SHORTCUTS[scope], press) as ShortcutIn<Where> | undefined
}
