import { EntryScanner, parseEventTags, parseLogStatistics } from '@droiddeck/android'
import { type Answer, type Check, check, type Fields, NotChecked } from '../check.ts'

const ENOUGH_BYTES = 64 * 1024

function readEntries({ bytes }: Answer): Fields | NotChecked {
  if (bytes.length === 0) return new NotChecked('The log gave no entry.')
  let entryCount = 0
  let skippedBytes = 0
  const scanner = new EntryScanner({
    entries: ({ count }) => {
      entryCount += count
    },
    skipped: (count) => {
      skippedBytes += count
    },
  })
  scanner.push(bytes)
  return { entries: entryCount > 0, wholeEntries: skippedBytes === 0 }
}

export const LOG_CHECKS: readonly Check[] = [
  check('readLog', {
    feature: 'log',
    arguments: ({ logBuffers }) => [logBuffers, 'dump' as const, 0],
    stopAfter: { bytes: ENOUGH_BYTES },
    isOutputWithheld: true,
    read: readEntries,
  }),
  check('logStatistics', {
    feature: 'logLoss',
    arguments: ({ logBuffers }) => [logBuffers],
    relevantLines: /^(size\/num|Total|Now)/,
    read({ text }, { logBuffers }) {
      const statistics = parseLogStatistics(text)
      const buffers = logBuffers.map((buffer) => statistics?.get(buffer))
      return {
        accepted: buffers.every((buffer) => buffer !== undefined),
        held: buffers.every((buffer) => typeof buffer?.held === 'number'),
      }
    },
  }),
  check('eventTags', {
    feature: 'events',
    arguments: ({ logBuffers }): [] | NotChecked =>
      logBuffers.includes('events') ? [] : new NotChecked('The events buffer is not in logBuffers.'),
    read: ({ text }) => ({ tags: [...parseEventTags(text)] }),
  }),
]
