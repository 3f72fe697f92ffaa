import { DeviceZone } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { timeRange } from './time-argument.ts'

const clock = { zone: new DeviceZone('UTC', 0), now: () => Date.parse('2027-01-02T03:15:00Z') }

test.each([
  ['03:10', '03:12', '01-02T03:10', '01-02T03:12'],
  ['03:10', '03:20', '01-02T03:10', '01-02T03:20'],
  ['23:00', '01:00', '01-01T23:00', '01-02T01:00'],
  ['2h', '30m', '01-02T01:15', '01-02T02:45'],
])('at 03:15, %s to %s is %s to %s', (since, until, from, to) => {
  expect(timeRange({ since, until }, clock)).toEqual({
    since: Date.parse(`2027-${from}Z`),
    until: Date.parse(`2027-${to}Z`),
  })
})

test('a range that ends before it starts is refused', () => {
  expect(() => timeRange({ since: '1h', until: '2h' }, clock)).toThrow('since is later than until')
})
