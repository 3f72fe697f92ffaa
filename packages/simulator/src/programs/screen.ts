import { API } from '@droiddeck/android'
import type { Screen } from '../device/screen.ts'
import { startTool } from './java-tools.ts'
import { type Program, withVerbs } from './program.ts'
import { settings } from './settings.ts'
import { uiautomator } from './uiautomator.ts'
import { dumpWindows } from './windows.ts'

const DEFAULT_SWIPE_MS = 300

/** One of `input`'s verbs (Input.java, and InputShellCommand.java from Android 12). It ends when its gesture does. */
function gesture(act: (screen: Screen, args: string[]) => void, durationOf = (_args: string[]): number => 0): Program {
  return async (args, process) => {
    await startTool(API.android12, process)
    await process.device.spend(durationOf(args), process.signal)
    act(process.device.screen, args)
    return ''
  }
}

export const SCREEN_DUMPS: Record<string, Program> = { window: dumpWindows }

export const SCREEN_PROGRAMS: Record<string, Program> = {
  uiautomator,
  settings,
  input: withVerbs({
    tap: gesture((screen, [x, y]) => screen.tap(Number(x), Number(y))),
    swipe: gesture(
      (screen, [, y, , toY]) => screen.swipe(Number(toY) - Number(y)),
      ([, , , , durationMs]) => Number(durationMs) || DEFAULT_SWIPE_MS,
    ),
    text: gesture((screen, [text = '']) => screen.type(text.replaceAll('%s', ' '))),
    keyevent: gesture((screen, [key = '']) => screen.press(key)),
  }),
  wm: withVerbs({
    async size(_, process) {
      await startTool(API.android9, process)
      const { width, height } = process.device.screen.size
      return `Physical size: ${Math.min(width, height)}x${Math.max(width, height)}\n`
    },
  }),
}
