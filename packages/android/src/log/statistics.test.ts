import { expect, test } from 'vitest'
import { parseChatty } from './loss-reports.ts'
import { parseLogStatistics } from './statistics.ts'

/** Lays cells out as logd does: 19 wide, and with no space after a cell that fills that. */
const table = (...rows) =>
  rows.map(([label, ...cells]) => label.padEnd(9) + cells.map((cell) => cell.padEnd(19)).join('')).join('\n')
const read = (text) => Object.fromEntries(parseLogStatistics(text) ?? [])

test('reads what each buffer has accepted and holds, and takes a blank cell for none', () => {
  const text = table(
    ['size/num', 'main', 'system', 'crash', 'Total'],
    ['Total', '9000/90', '500/5', '70/1', '9570/96'],
    ['Now', '4000/40', '', '70/1', '4070/41'],
  )
  expect(read(text)).toEqual({
    main: { accepted: 90, held: 40 },
    system: { accepted: 5, held: 0 },
    crash: { accepted: 1, held: 1 },
  })
})

test("reads Android 7's table, which has no column of sums", () => {
  const text = table(['size/num', 'main', 'crash'], ['Total', '9000/90', '0/0'], ['Now', '4000/40'])
  expect(read(text)).toEqual({ main: { accepted: 90, held: 40 }, crash: { accepted: 0, held: 0 } })
})

test('parts cells that have run together, as after a few days, by the column of sums', () => {
  const text = table(
    ['size/num', 'main', 'system', 'Total'],
    ['Total', '21000000000/210000001', '1500000000/12000002', '22500000000/222000003'],
  )
  expect(text).toContain('/2100000011500000000/')
  expect(read(text)).toEqual({
    main: { accepted: 210_000_001, held: null },
    system: { accepted: 12_000_002, held: null },
  })
})

test.each([
  [
    'cells that ran together with no sum',
    table(['size/num', 'main', 'system'], ['Total', '21000000000/210000001', '150000/1200']),
  ],
  ['a sum that is wrong', table(['size/num', 'main', 'Total'], ['Total', '9000/90', '9000/91'])],
  ['an error', 'logcat: failed to read data\n'],
])('%s give no statistics', (_, text) => {
  expect(parseLogStatistics(text)).toBeNull()
})

test.each([
  ['uid=10100(com.example) RenderThread expire 3731 lines', { reason: 'pruned', count: 3731 }],
  ['uid=1000 system_server identical 1 line', { reason: 'identical', count: 1 }],
  ['cookies expire 3 lines', null],
])('chatty says: %s', (message, expected) => {
  expect(parseChatty(message)).toEqual(expected)
})
