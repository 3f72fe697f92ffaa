// `dumpsys window` (WindowManagerService.java).
import { countIn } from '../text/fields.ts'

export interface BlockingDialog {
  kind: 'anr' | 'crash' | 'debugger' | 'permission'
  title: string
  /** The process that it is about. */
  process: string | null
}

export interface Windows {
  /** The title of the window that takes keys. With several displays, the first that has one. */
  focus: string | null
  dialog: BlockingDialog | null
}

/** Android gives its dialogs' windows these titles in every language. */
const DIALOGS: readonly [BlockingDialog['kind'], RegExp][] = [
  ['anr', /^Application Not Responding: (.+)/],
  ['crash', /^Application Error: (.+)/],
  ['debugger', /^Waiting For Debugger: (.+)/],
  ['permission', /\.GrantPermissionsActivity$/],
]

const HIDDEN = /\b(mHasSurface|isOnScreen|isVisible)=false/

/** It repeats the windows and the focus as they were then, for two hours. */
function withoutLastAnr(dump: string): string {
  const start = dump.search(/^WINDOW MANAGER LAST ANR/m)
  const end = start < 0 ? -1 : dump.indexOf('\nWINDOW MANAGER POLICY STATE', start)
  return end < 0 ? dump : dump.slice(0, start) + dump.slice(end + 1)
}

/** null if this is no such dump. */
export function parseWindows(dump: string): Windows | null {
  const text = withoutLastAnr(dump)
  const [, ...windows] = text.split(/^ *Window #\d+ /m)
  if (windows.length === 0 && !text.includes('mCurrentFocus=')) return null
  const titleOf = (line: string): string[] => /^Window\{\w+ u\d+ (.*)\}/.exec(line)?.slice(1) ?? []
  const focused = text.split('mCurrentFocus=').slice(1).flatMap(titleOf)
  const shown = windows.filter((window) => !HIDDEN.test(window)).flatMap(titleOf)
  const dialogs = DIALOGS.flatMap(([kind, pattern]) =>
    [...focused, ...shown].flatMap((title) => {
      const match = pattern.exec(title)
      return match ? { kind, title, process: match[1] ?? null } : []
    }),
  )
  return { focus: focused[0] ?? null, dialog: dialogs[0] ?? null }
}

/** The display that takes keys, and that uiautomator reads. Before Android 10 it is always 0. */
export function parseFocusedDisplay(dump: string): number {
  return countIn(withoutLastAnr(dump), /mTopFocusedDisplayId=(\d+)/) ?? 0
}

/** That of display 0, in quarter turns. From Android 10 each display tells its own, and before that the dump's end does. */
export function parseRotation(dump: string): number | null {
  const text = withoutLastAnr(dump)
  const display = text.split(/^ *Display: mDisplayId=/m).find((section) => /^0\b/.test(section))
  return countIn(display ?? '', /^ +mRotation=([0-3])\b/m) ?? countIn(text, /^ {2}mRotation=([0-3])\b/m)
}

/** Where the soft keyboard takes touches, as left, top, right and bottom. A hidden one keeps its last region. */
export function parseKeyboardArea(dump: string): [number, number, number, number][] {
  const shown = dump
    .split(/^ *Window #\d+ /m)
    .filter((window) => /^Window\{\w+ u\d+ InputMethod\}/.test(window) && !HIDDEN.test(window))
  const region = /touchable region=SkRegion(.*)/.exec(shown.join(''))?.[1] ?? ''
  return [...region.matchAll(/\((-?\d{1,10}),(-?\d{1,10}),(-?\d{1,10}),(-?\d{1,10})\)/g)].map(
    ([, left, top, right, bottom]) => [Number(left), Number(top), Number(right), Number(bottom)],
  )
}
