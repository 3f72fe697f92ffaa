import { expect, test } from 'vitest'
import { parsePackageList } from '../apps/packages.ts'
import { parseClock, parseProperties } from './properties.ts'
import { parsePs } from './ps.ts'

test("reads toybox's ps, and Android 7's, whose state column has no heading", () => {
  expect(parsePs('  PID  PPID   UID NAME   \n  100     1 10123 com.a:my process\n')).toEqual([
    { pid: 100, parentPid: 1, uid: 10123, rssKb: null, name: 'com.a:my process' },
  ])
  expect(parsePs('USER PID PPID VSIZE RSS WCHAN PC NAME\nu0_a7 9 2 1000 20 SyS_epoll_ 00000000 S com.b\n')).toEqual([
    { pid: 9, parentPid: 2, uid: 10007, rssKb: 20, name: 'com.b' },
  ])
})

test('reads packages with no uid, one, or one for each user', () => {
  expect(parsePackageList('package:a\npackage:b versionCode:7 uid:10001\npackage:c uid:1010002,10002\n')).toEqual([
    { name: 'a', appId: null, versionCode: null },
    { name: 'b', appId: 10001, versionCode: 7 },
    { name: 'c', appId: 10002, versionCode: null },
  ])
})

test('an empty property is unset', () => {
  expect([...parseProperties('[ro.serialno]: []\n[a]: [x [y]]\n')]).toEqual([['a', 'x [y]']])
})

test('reads the clock with and without nanoseconds', () => {
  expect(parseClock('1700000000.250000000,+0530\n')).toEqual({
    time: 1_700_000_000_250,
    errorMs: 0,
    offsetMinutes: 330,
  })
  expect(parseClock('1700000000.%N,-0800\n')).toEqual({ time: 1_700_000_000_500, errorMs: 500, offsetMinutes: -480 })
  expect(parseClock('date: not found')).toBeNull()
})
