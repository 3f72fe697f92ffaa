import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('notes', {
  pinToCrash: 'Pin a note to crash {{crash}}',
  pinToRow: 'Pin a note to a log row',
  rowEvicted: 'That row is no longer in the buffer.',
  noSuchCrash: "There is no crash {{crash}}. adb_watch_crash and adb_crash_report give each one's crashId.",
  tooMany: 'There are {{count}} notes. A person can remove some in the panel.',
  notACursor: "expected a row's cursor, as adb_logcat names it",
  cursorOrCrash: 'give either cursor or crashId',
  empty: 'is empty',
})
