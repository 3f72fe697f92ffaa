import { expect, test } from 'vitest'
import { FoundCrashes } from './found-crashes.ts'
import { parseLogLine } from './log-lines.ts'
import { LogTally } from './log-tally.ts'

test('a crash in a log without tags is noted as unread', () => {
  const tally = new LogTally(new FoundCrashes(), Date.now(), null)
  tally.add(parseLogLine('E( 1234: 1234) FATAL EXCEPTION: main'))
  expect([...tally.unread]).toEqual(['(none)'])
})
