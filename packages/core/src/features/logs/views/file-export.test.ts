import { FoundCrashes, LogTally, parseLogLine, parseQuery } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { LogFilter } from '../search/filter.ts'
import { LogView } from '../search/view.ts'
import { FileLog } from '../sources/file-log.ts'
import { exportView } from './export.ts'

async function exported(lines: string[], format: 'jsonl' | 'threadtime', query = ''): Promise<string[]> {
  const log = new FileLog(4 * 1024 * 1024)
  const tally = new LogTally(new FoundCrashes(), Date.UTC(2027, 5), log)
  for (const line of lines) tally.add(parseLogLine(line))
  const view = new LogView(
    log,
    new LogFilter(parseQuery(query), { matchCase: false, app: null, capturedBuffers: [] }),
    1,
  )
  const chunks = await Array.fromAsync(
    exportView(log, view, { format, view: { after: null } }, new AbortController().signal),
  )
  return chunks.flatMap(({ text }) => text.split('\n').filter(Boolean))
}

const stamped = (stamp: string): string => `${stamp}    42    43 I Test    : hello`

test("each exported row has as much of a time as the file's line had", async () => {
  const times = {
    '03-01 10:00:00.123': '03-01 10:00:00.123',
    '2024-03-01 10:00:00.123': '2024-03-01T10:00:00.123',
    '2024-10-27 02:59:59.000 +0200': '2024-10-27T02:59:59.000+02:00',
    '2024-10-27 02:00:00.000 +0100': '2024-10-27T02:00:00.000+01:00',
    '10:00:00.123': '10:00:00.123',
    '1709287200.123': '2024-03-01T10:00:00.123Z',
    '51.250': '51.250',
  }
  const rows = await exported(Object.keys(times).map(stamped), 'jsonl')
  expect(rows.map((row) => JSON.parse(row).time)).toEqual(Object.values(times))
})

test('what a line does not tell is null', async () => {
  const [row] = await exported(['I/Test: hello'], 'jsonl')
  expect(JSON.parse(row)).toMatchObject({ time: null, pid: null, tid: null, buffer: null, message: 'hello' })
})

test('text gains no tid that the file lacked', async () => {
  const lines = ['03-01 10:00:00.123 I/Test    (   42): hello', stamped('03-01 10:00:00.124')]
  expect(await exported(lines, 'threadtime')).toEqual(lines)
})

test.each([
  ['2027', stamped('03-01 10:00:00.123'), false],
  ['7-03-01', stamped('03-01 10:00:00.123'), false],
  ['line~:^03-01', stamped('03-01 10:00:00.123'), true],
  ['123', stamped('03-01 10:00:00.123'), true],
  ['2024', stamped('2024-03-01 10:00:00.123'), true],
  ['"2024-03-01 10:00:00.123 42-43"', stamped('1709287200.123'), true],
  ['1970', stamped('12345.250'), false],
  ['12345', stamped('12345.250'), true],
  ['12345.25', stamped('12345.250'), true],
  ['42-42', 'I/Test(   42): hello', false],
  ['tid:42', 'I/Test(   42): hello', false],
  ['pid:42', 'I/Test(   42): hello', true],
  ['0', 'I/Test: hello', false],
  ['pid:0', 'I/Test: hello', false],
])('a query sees only what the file gave: %s in "%s" is %s', async (query, line, matches) => {
  expect(await exported([line], 'threadtime', query)).toHaveLength(matches ? 1 : 0)
})

test('text gains no date that the file lacked', async () => {
  const lines = [stamped('10:00:00.123'), stamped('51.250'), 'I/Test    (   42): hello', 'I/Test    : hello']
  expect(await exported(lines, 'threadtime')).toEqual(lines)
})
