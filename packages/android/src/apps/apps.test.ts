import { expect, test } from 'vitest'
import {
  isStorageRoot,
  parseActivityStart,
  parsePackageDump,
  parsePackageVerdict,
  parsePhysicalDisplays,
  showInvisible,
} from '../index.ts'

const DUMP = `Packages:
  Package [com.example.app] (1a2b):
    appId=10123
    versionCode=7 minSdk=26 targetSdk=34
    versionName=1.0 beta
    splits=[base, config.en]
    flags=[ DEBUGGABLE HAS_CODE ]
    requested permissions:
      android.permission.CAMERA
      android.permission.INTERNET
      android.permission.READ_SMS: restricted=true
    install permissions:
      android.permission.INTERNET: granted=true
    User 0: ceDataInode=0 installed=false hidden=false
      firstInstallTime=1970-01-01 00:00:00
      runtime permissions:
        android.permission.CAMERA: granted=false
    User 10: ceDataInode=1 installed=true hidden=false
      firstInstallTime=2026-05-01 10:00:00
      runtime permissions:
        android.permission.CAMERA: granted=true, flags=[ USER_SET]
`

test("a package is read for one user, and not another's grants", () => {
  expect(parsePackageDump(DUMP, 'com.example.app', 10)).toMatchObject({
    versionCode: 7,
    versionName: '1.0 beta',
    debuggable: true,
    splits: ['base', 'config.en'],
    users: [10],
    firstInstallTime: '2026-05-01 10:00:00',
    permissions: [
      { name: 'android.permission.CAMERA', granted: true, runtime: true },
      { name: 'android.permission.INTERNET', granted: true, runtime: false },
      { name: 'android.permission.READ_SMS', granted: false, runtime: false },
    ],
  })
  expect(parsePackageDump(DUMP, 'com.example.app', 0).permissions[0].granted).toBe(false)
  expect(parsePackageDump(DUMP, 'com.example', 0)).toBeNull()
})

test.each([
  ['Success\n', { isSuccess: true }],
  ['Warning: no profile\nCompleted with warning(s)\n', { isSuccess: true }],
  [
    'Failure [INSTALL_FAILED_X: a [b]]\n',
    { isSuccess: false, code: 'INSTALL_FAILED_X', reason: 'INSTALL_FAILED_X: a [b]' },
  ],
  [
    "\nException occurred while executing 'x':\njava.io.IOException: full\n\tat a.b(",
    { reason: 'java.io.IOException: full' },
  ],
  ['', { isSuccess: false }],
])('the package manager said %j', (output, verdict) => expect(parsePackageVerdict(output)).toMatchObject(verdict))

test('an activity that was in front already has no start-up time, and a denial is an error', () => {
  const inFront = 'Warning: Activity not started\nStatus: ok\nLaunchState: UNKNOWN (0)\nTotalTime: 0\nComplete\n'
  expect(parseActivityStart(inFront)).toMatchObject({ error: null, state: null, startupMs: null })
  expect(parseActivityStart('Starting: Intent\njava.lang.SecurityException: not exported\n').error).toContain(
    'not exported',
  )
})

test("a foldable's display 0 is its active panel", () => {
  const viewport = (isActive, id, panel) =>
    `DisplayViewport{type=INTERNAL, isActive=${isActive}, displayId=${id}, uniqueId='local:${panel}'}`
  const dump = `mViewports=[${viewport(true, 0, '4619827259835644672')}, ${viewport(false, 0, '2')}, ${viewport(true, 2, '3')}]`
  expect(Object.fromEntries(parsePhysicalDisplays(dump))).toEqual({ 0: '4619827259835644672', 2: '3' })
})

test('storage roots are told from what is in them', () => {
  const roots = [
    '/',
    '/sdcard/',
    '/data',
    '/storage/emulated',
    '/storage/emulated/10',
    '/storage/self/primary',
    '/storage/1A2B-3C4D',
  ]
  roots.push(
    '/mnt/sdcard',
    '/mnt/user/0/primary',
    '/mnt/user/0/emulated/0',
    '/data/media/0',
    '/data/local/tmp',
    '/data/data',
  )
  expect(roots.filter((path) => !isStorageRoot(path))).toEqual([])
  const inside = ['/sdcard/a', '/storage/emulated/0/a', '/storage/1A2B-3C4D/a', '/mnt/sdcard/a', '/data/local/tmp/a']
  expect(inside.filter(isStorageRoot)).toEqual([])
})

test('what cannot be seen is named, and the rest is left alone', () => {
  expect(showInvisible(`a  b${' '.repeat(3000)}c `)).toBe('a  b⟨3000 × space⟩c⟨1 × space⟩')
  expect(showInvisible('a\u202eb\u200b\u00a0\n会 é\u{e0041}\u3164')).toBe(
    'a⟨U+202E⟩b⟨U+200B⟩⟨U+00A0⟩⟨\\n⟩会 é⟨U+E0041⟩⟨U+3164⟩',
  )
})
