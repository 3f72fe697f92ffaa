import { API, EntryScanner, type LogBuffer, parseEventTags, parseLogStatistics } from '@droiddeck/android'
import { type Answer, type Check, check, type Fields, NotChecked } from '../check.ts'

const ENOUGH_BYTES = 64 * 1024
/** More than the 4 KB that Android 13's logcat holds back, unless the log is nearly empty. */
const ENTRIES_BACK = 500
const FOLLOW_MS = 3000

const EMPTY_LOG = new NotChecked('The log gave no entry.')

/** Capture always reads the events buffer too, in which liblog reports what it dropped. */
const withEvents = (buffers: readonly LogBuffer[]): LogBuffer[] => [...new Set([...buffers, 'events'] as const)]

/** No output is a failure only if there was something to print. */
function readEntries({ bytes }: Answer, isOutputDue: boolean): Fields | NotChecked {
  if (bytes.length === 0 && !isOutputDue) return EMPTY_LOG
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
  check('dumpLog', {
    feature: 'log',
    round: 2,
    arguments: ({ logBuffers }) => [withEvents(logBuffers)],
    stopAfter: { bytes: ENOUGH_BYTES },
    isOutputWithheld: true,
    read: (answer, { hasLogEntries = false }) => readEntries(answer, hasLogEntries),
  }),
  check('tailLog', {
    feature: 'log',
    round: 2,
    arguments: ({ logBuffers }) => [withEvents(logBuffers), 1],
    isOutputWithheld: true,
    read: (answer, { hasLogEntries = false }) => readEntries(answer, hasLogEntries),
  }),
  check('followLog', {
    feature: 'liveLog',
    round: 2,
    arguments: ({ logBuffers }) => [withEvents(logBuffers), ENTRIES_BACK],
    stopAfter: { bytes: 4096, milliseconds: FOLLOW_MS },
    isOutputWithheld: true,
    read: (answer, { sdk, hasLogEntries = false }) => readEntries(answer, hasLogEntries && sdk !== API.android13),
  }),
  check('followLogText', {
    feature: 'heldLines',
    releases: { from: API.android13, until: API.android14 },
    round: 2,
    arguments: ({ logBuffers }) => [logBuffers, 1],
    stopAfter: { bytes: ENOUGH_BYTES, milliseconds: FOLLOW_MS },
    isOutputWithheld: true,
    // DroidDeck only notices that it prints.
    read: ({ bytes }, { hasLogEntries }) => (hasLogEntries ? { output: bytes.length > 0 } : EMPTY_LOG),
  }),
  check('logStatistics', {
    feature: 'logLoss',
    arguments: ({ logBuffers }) => [logBuffers],
    relevantLines: /^(size\/num|Total|Now)/,
    read({ text }, known) {
      const statistics = parseLogStatistics(text)
      const buffers = known.logBuffers.map((buffer) => statistics?.get(buffer))
      known.hasLogEntries = buffers.some((buffer) => Boolean(buffer?.held))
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
