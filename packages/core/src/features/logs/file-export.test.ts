import { FoundCrashes, LogTally, parseLogLine, parseQuery } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { exportView } from './export.ts'
import { FileLog } from './file-log.ts'
import { LogFilter } from './search/filter.ts'
import { LogView } from './search/view.ts'

async function exported(lines: string[], format: 'jsonl' | 'threadtime'): Promise<string[]> {
  const log = new FileLog(4 * 1024 * 1024)
  const tally = new LogTally(new FoundCrashes(), Date.now(), log)
  for (const line of lines) tally.add(parseLogLine(line))
  const view = new LogView(log, new LogFilter(parseQuery(''), { matchCase: false, app: null, capturedBuffers: [] }), 1)
  const chunks = await Array.fromAsync(exportView(log, view, { format, firstSeq: 1 }, new AbortController().signal))
  return chunks.flatMap(({ text }) => text.trimEnd().split('\n'))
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

test('text gains no date that the file lacked', async () => {
  const lines = [stamped('10:00:00.123'), stamped('51.250'), 'I/Test    (   42): hello', 'I/Test    : hello']
  expect(await exported(lines, 'threadtime')).toEqual(lines)
})
