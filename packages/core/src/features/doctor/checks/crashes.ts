import { API, isCrashTag, parseDropbox, parseDropboxList, parseExitInfo } from '@droiddeck/android'
import { type Check, check, NotChecked, noArguments } from '../check.ts'

export const CRASH_CHECKS: readonly Check[] = [
  check('dropboxList', {
    feature: 'dropbox',
    arguments: noArguments,
    read({ text }, known) {
      const count = /^Drop box contents: (\S+) entries/m.exec(text)?.[1]
      if (count === '0') return new NotChecked('Dropbox is empty.')
      const entries = parseDropboxList(text)
      // A tombstone is also written for a process that lives on, and then holds no crash.
      const crash = entries.findLast(({ tag, isLost }) => isCrashTag(tag) && tag !== 'SYSTEM_TOMBSTONE' && !isLost)
      known.crashEntry = crash && { time: crash.printedTime, tag: crash.tag }
      return { heading: count, entries: entries.length >= Number(count) }
    },
  }),
  check('dropboxPrint', {
    feature: 'dropboxTraces',
    round: 2,
    arguments: ({ crashEntry }) => (crashEntry ? [crashEntry] : new NotChecked('Dropbox listed no crash of an app.')),
    read({ text }) {
      const [report] = parseDropbox(text)
      return { report, process: report?.process }
    },
  }),
  check('exitInfo', {
    feature: 'exits',
    releases: { from: API.android11 },
    arguments: noArguments,
    read({ text }, { zone }) {
      const hasHeading = text.includes('PROCESS EXIT INFO')
      const count = text.split('ApplicationExitInfo #').length - 1
      if (hasHeading && count === 0 && !text.includes('package: ')) return new NotChecked('No app has ended yet.')
      const exits = parseExitInfo(text)
      return {
        heading: hasHeading,
        exits: count > 0 && exits.length === count,
        time: exits.every(({ time }) => zone.parse(time, Date.now()) !== null),
      }
    },
  }),
]
