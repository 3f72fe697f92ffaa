import { expect, test } from 'vitest'
import { DeviceZone } from './time.ts'

const shanghai = new DeviceZone('Asia/Shanghai', 480)

test("times are written on the device's wall clock, with the offset of their own date", () => {
  const newYork = new DeviceZone('America/New_York', -300)
  expect(newYork.formatIso(Date.parse('2026-01-15T12:00:00.007Z'))).toBe('2026-01-15T07:00:00.007-05:00')
  expect(newYork.formatIso(Date.parse('2026-07-15T12:00:00Z'))).toBe('2026-07-15T08:00:00.000-04:00')
})

test('a zone that is unknown here falls back on the offset that the device reported', () => {
  expect(new DeviceZone('Mars/Olympus', -210).formatIso(0)).toBe('1969-12-31T20:30:00.000-03:30')
})

test.each([
  ['12-31 23:59:58.5', '2026-12-31T23:59:58.500+08:00'],
  ['01-01 00:00:01.000', '2027-01-01T00:00:01.000+08:00'],
  ['2026-06-01T10:00:00', '2026-06-01T10:00:00+08:00'],
  ['2026-06-01 10:00:00.123456Z', '2026-06-01T10:00:00.123Z'],
  ['2026-06-01T10:00:00-0330', '2026-06-01T10:00:00-03:30'],
])('just after New Year, %s means %s', (text, expected) => {
  expect(shanghai.parse(text, Date.parse('2027-01-01T00:00:05+08:00'))).toBe(Date.parse(expected))
})

test.each(['yesterday', '02-30 10:00:00.000', '13-01 10:00:00', '01-01 25:00:00', '25:00', '3:1', '1700000000'])(
  '%s is no time',
  (text) => {
    expect(shanghai.parse(text, Date.now())).toBeNull()
  },
)

test.each([
  ['03:10', '2027-01-01T03:10:00+08:00'],
  ['3:10:05.5', '2027-01-01T03:10:05.500+08:00'],
  ['04:00', '2027-01-01T04:00:00+08:00'],
  ['04:01', '2026-12-31T04:01:00+08:00'],
  ['19:00Z', '2026-12-31T19:00:00Z'],
])('at four in the morning, the latest %s is %s', (text, expected) => {
  expect(shanghai.parse(text, Date.parse('2027-01-01T04:00:00+08:00'))).toBe(Date.parse(expected))
})

test("last night's time of day has last night's offset", () => {
  const newYork = new DeviceZone('America/New_York', -240)
  expect(newYork.parse('23:00', Date.parse('2026-03-08T09:00:00-04:00'))).toBe(Date.parse('2026-03-07T23:00:00-05:00'))
})
