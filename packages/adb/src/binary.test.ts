import { expect, test } from 'vitest'
import { adbCandidates } from './binary.ts'

test('on Windows it is adb.exe, on PATH or in an SDK, and never in the working folder', () => {
  const env = {
    PATH: '.;"C:\\Program Files\\adb";;tools',
    ANDROID_HOME: 'D:\\sdk',
    USERPROFILE: 'C:\\Users\\a',
    HOME: '/c/a',
  }
  expect(adbCandidates(null, env, 'win32')).toEqual([
    'C:\\Program Files\\adb\\adb.exe',
    'D:\\sdk\\platform-tools\\adb.exe',
    'C:\\Users\\a\\AppData\\Local\\Android\\Sdk\\platform-tools\\adb.exe',
  ])
})

test.each([
  ['darwin', '/Users/a/Library/Android/sdk/platform-tools/adb'],
  ['linux', '/Users/a/Android/Sdk/platform-tools/adb'],
])("on %s, Android Studio's SDK comes after PATH", (platform, inSdk) => {
  expect(adbCandidates(null, { PATH: ':.:/bin', HOME: '/Users/a' }, platform)).toEqual(['/bin/adb', inSdk])
})

test.each([
  ['win32', 'C:\\tools\\adb', 'C:\\tools\\adb.exe'],
  ['win32', 'C:/tools/adb.EXE', 'C:/tools/adb.exe'],
  ['win32', 'adb34', 'C:\\bin\\adb34.exe'],
  ['linux', '/tools/adb', '/tools/adb'],
  ['linux', 'adb34', '/bin/adb34'],
])('on %s, adbPath %s means %s alone', (platform, configured, place) => {
  const env = { PATH: platform === 'win32' ? 'C:\\bin' : '/bin', ANDROID_HOME: '/sdk' }
  expect(adbCandidates(configured, env, platform)).toEqual([place])
})
