import { expect, test } from 'vitest'
import { parseRotation } from './windows.ts'

test("the rotation is display 0's, wherever that is listed", () => {
  const display = (id, rotation) =>
    `  Display: mDisplayId=${id}\n  DisplayRotation\n    mRotation=${rotation} mDeferred=0\n`
  expect(parseRotation(display(2, 3) + display(0, 1))).toBe(1)
})

test('before Android 10, the rotation is at the end of the dump', () => {
  const displays = '  Display: mDisplayId=0\n    cur=1920x1080\n  Display: mDisplayId=1\n    cur=720x480\n'
  expect(parseRotation(`${displays}  mRotation=3 mAltOrientation=false\n`)).toBe(3)
})

test('the rotation at the last ANR is not the present one', () => {
  const lastAnr = 'WINDOW MANAGER LAST ANR\n  Display: mDisplayId=0\n    mRotation=1\n'
  expect(parseRotation(`${lastAnr}WINDOW MANAGER POLICY STATE\n`)).toBeNull()
})
