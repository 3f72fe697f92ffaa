import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('logs', {
  read: 'Read the log',
  readFiltered: 'Read the log: {{filters}}',
  clear: "Clear the device's log",
  buffers: 'Buffers',
  lossByClearing: "The device's log so far, for every other tool that reads it.",

  maybeOverwritten: 'Lines may be missing: reading was interrupted, and the device may have overwritten them.',
  maybeLostInPause: 'Lines may be missing: capture was paused while nobody was reading.',
  beforeCapture: 'Lines may be missing: the device may have overwritten them before capture began.',
  overwritten: 'Lines lost from {{buffers}}: {{lines}}. The device overwrote or cleared them before they were read.',
  lostInPause: 'Lines lost from {{buffers}}: {{lines}}. Capture was paused while nobody was reading.',
  dropped: 'Lines lost from {{writer}}: {{lines}}. It wrote faster than logd took them.',
  pruned: 'Lines lost from {{writer}}: {{lines}}. The device pruned them to make room.',
  identical: 'Repeats of one line from {{writer}}: {{lines}}. The device left them out.',
  about: 'about {{lines}}',
  reboot: 'The device rebooted. Its last lines before that may be missing.',
  malformed: '{{bytes}} bytes that were no log entry were skipped.',
  evicted: '{{lines}} older lines no longer fit in the buffer.',
  disconnected: 'The log is not being read now, so later lines are missing.',

  logcatEnded: 'logcat ended.',
  logcatStuck: 'logcat has stopped sending.',
  closed: 'This log has been closed.',
  fileDoesNotGrow: 'An opened file gets no new lines.',
  sinceAfterUntil: 'since is later than until.',
  tailAndLinesDiffer: 'tail and lines mean the same, and differ. Give one.',
  badTime: '{{field}}: expected MM-DD hh:mm:ss.fff or an ISO time, not "{{value}}".',
  foreignCursor:
    'This cursor is from another device, or from a DroidDeck that has since ended. Call with since instead, or keep droiddeck running between calls.',
  badCursor: 'cursor: expected the nextCursor of an earlier result.',
  tooManySaved: '{{most}} queries are saved, which is the most. Remove one first.',

  faultInField: '{{field}}: {{fault}}',
  faultAtCharacter: '{{field}}, at character {{character}}: {{fault}}',
  bufferNotCaptured: 'The {{buffer}} buffer is not captured: logBuffers in the config has {{captured}}.',
  mineNeedsApp: 'package:mine needs an app. Choose one, or give its package.',
  fileHasNoBuffers: "An opened file's lines are not kept by buffer.",
  fileHasNoApp: 'An opened file has no chosen app. Name the package.',
  regexTooLarge: 'This regular expression is too large. Shorten it or lower its counts.',
  badRegex: 'Bad regular expression: {{reason}}.',
  lookAround:
    'Bad regular expression: look-around and back-references are not supported. To leave lines out, negate a term, as in -tag~:x.',
  backReference: 'For safety a back-reference is refused, since matching one has no time bound.',
})
