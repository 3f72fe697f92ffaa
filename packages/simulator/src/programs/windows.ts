// `dumpsys window` (WindowManagerService.java, DisplayContent.java and WindowState.java).
import { API } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'
import { lines, type Program } from './program.ts'

const nameOf = (title: string, index: number): string => `Window{a${index} u0 ${title}}`

function titlesOf({ vitals, screen }: SimulatedDevice): string[] {
  return [...(vitals.dialog ? [vitals.dialog] : []), screen.page.window]
}

const focusLine = (device: SimulatedDevice): string => `  mCurrentFocus=${titlesOf(device).map(nameOf)[0]}`

/** From Android 10 each display has a focus and a rotation of its own. */
function displays(device: SimulatedDevice): string[] {
  const { size, rotation } = device.screen
  const ownState = [focusLine(device), '  DisplayRotation', `    mRotation=${rotation} mDeferredRotationPauseCount=0`]
  return [
    'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
    '  Display: mDisplayId=0',
    `    cur=${size.width}x${size.height}`,
    ...(device.sdk < API.android10 ? [] : ownState),
  ]
}

function windowList(device: SimulatedDevice, titles: string[]): string[] {
  return titles.flatMap((title, index) => [
    `  Window #${index} ${nameOf(title, index)}:`,
    '    mHasSurface=true',
    ...(device.sdk < API.android8 ? [] : ['    isOnScreen=true', '    isVisible=true']),
  ])
}

function windows(device: SimulatedDevice): string[] {
  return [
    'WINDOW MANAGER WINDOWS (dumpsys window windows)',
    ...windowList(device, titlesOf(device)),
    device.sdk < API.android10 ? focusLine(device) : '  mTopFocusedDisplayId=0',
    `  mRotation=${device.screen.rotation}`,
  ]
}

export const dumpWindows: Program = ([part], { device }) => {
  if (part === undefined) return lines([...displays(device), ...windows(device)])
  if (part === 'displays') return lines(displays(device))
  if (part === 'windows') return lines(windows(device))
  const matching = titlesOf(device).filter((title) => title.includes(part))
  return lines(matching[0] ? windowList(device, matching) : [`Bad window command, or no windows match: ${part}`])
}
