import { expect, test } from 'vitest'
import { whyForeign } from '../policy/host-files.ts'
import { isHostName, isOnOtherShare, unfitPart } from './host-paths.ts'

test.each(['..\\up', 'C:evil', 'a:stream', 'NUL', 'con.txt', 'nul .txt', 'COM¹', 'CONIN$', 'trailing.', 'new\nline'])(
  '%j is no name on Windows',
  (name) => {
    expect([isHostName(name, 'win32'), isHostName(name, 'linux')]).toEqual([false, true])
  },
)

test.each([
  ['C:\\src\\console\\a.b.png', null],
  ['\\\\nas\\share\\a.png', null],
  ['C:\\', null],
  ['C:\\src\\127.0.0.1:5555.png', '127.0.0.1:5555.png'],
  ['C:\\src\\aux\\a.png', 'aux'],
  ['C:\\src\\build.gradle.', 'build.gradle.'],
])('the part of %s that Windows cannot have is %s', (path, part) => {
  expect([unfitPart(path, 'win32'), unfitPart(path, 'linux')]).toEqual([part, null])
})

test.each([
  ['C:\\src', 'D:\\a', false],
  ['C:\\src', '\\\\nas\\share\\a', true],
  ['C:\\src', '\\\\.\\pipe\\a', true],
  ['C:\\src', '\\\\?\\UNC\\nas\\share\\a', true],
  ['\\\\nas\\share\\src', '\\\\NAS\\share\\a', false],
  ['\\\\nas\\share\\src', '\\\\nas\\other\\a', true],
  ['\\\\nas\\share\\src', '\\\\nas2\\share\\a', true],
])('from %s, %s is on another share: %s', (workspace, path, expected) => {
  expect(isOnOtherShare(workspace, path, 'win32')).toBe(expected)
})

const WINDOWS = {
  home: 'C:\\Users\\me',
  config: 'C:\\Users\\me\\AppData\\Roaming\\droiddeck\\Config',
  data: 'C:\\src\\data',
  screenshots: 'C:\\src\\data\\screenshots',
}

test.each([
  ['C:\\src', 'c:\\SRC\\new\\a.png', null],
  ['C:\\src', 'C:\\src\\data\\outputs\\a.png', null],
  ['\\\\nas\\share\\src', '\\\\nas\\share\\src\\a.png', null],
  ['C:\\src', 'C:\\src-old\\a.png', 'outside'],
  ['C:\\src', 'D:\\src\\a.png', 'outside'],
  ['D:\\', 'D:\\a.png', 'outside'],
  ['\\\\nas\\share\\src', '\\\\nas\\other\\src\\a.png', 'outside'],
  ['C:\\src', 'C:\\src\\DATA\\queries.json', 'data folder'],
  ['C:\\Users\\me', 'C:\\Users\\me\\appdata\\roaming\\DroidDeck\\config\\config.yaml', 'config folder'],
  ['C:\\Users\\me', 'C:\\Users\\me\\appdata\\Roaming\\a.bat', 'settings'],
])('on Windows, an agent in %s that writes %s is told: %s', (workspace, path, why) => {
  expect(whyForeign(path, { ...WINDOWS, workspace }, undefined, 'win32')?.english ?? null).toEqual(
    why && expect.stringContaining(why),
  )
})

const MACOS = {
  workspace: '/Users/me',
  home: '/Users/me',
  config: '/Users/me/Library/Preferences/droiddeck',
  data: '/Users/me/donn\u00e9es',
  screenshots: '/Users/me/donn\u00e9es/screenshots',
}

test.each([
  ['/Users/me/a.png', null],
  ['/Users/me/Library/Preferences/DroidDeck/config.yaml', 'config folder'],
  ['/Users/me/Donne\u0301es/queries.json', 'data folder'],
  ['/Users/me/BIN/ls', 'settings'],
])('on macOS, an agent at home that writes %s is told: %s', (path, why) => {
  expect(whyForeign(path, MACOS, undefined, 'darwin')?.english ?? null).toEqual(why && expect.stringContaining(why))
})
