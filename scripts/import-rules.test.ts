import { expect, test } from 'vitest'
import { checkImport } from './import-rules.ts'

const check = (file, specifier, isTypeOnly = false) => checkImport({ file, specifier, isTypeOnly }, ['zod'])

test.each([
  ['packages/adb/src/a.ts', '@droiddeck/core'],
  ['packages/core/src/a.ts', '@droiddeck/server/web'],
  ['packages/core/src/a.ts', '../../server/src/app.ts'],
  ['apps/panel/src/a.ts', '@droiddeck/core'],
  ['packages/android/src/a.ts', 'node:fs'],
  ['packages/core/src/features/logs/a.ts', '../devices/registry.ts'],
  ['packages/core/src/kernel/a.ts', '../features/devices/service.ts'],
  ['packages/core/src/a.ts', 'left-pad'],
  ['packages/new/src/a.ts', 'zod'],
])('%s may not import %s', (file, specifier) => {
  expect(check(file, specifier)).toEqual(expect.any(String))
})

test('the panel takes types from core, and a feature uses the service of another', () => {
  expect(check('apps/panel/src/a.ts', '@droiddeck/core', true)).toBeNull()
  expect(check('packages/core/src/features/logs/a.ts', '../devices/service.ts')).toBeNull()
})
