import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('inputs', {
  expectedRef: 'expected a ref from adb_ui',
  needs: '{{action}} needs {{fields}}',
  needsOrRef: '{{action}} needs {{fields}}, or ref',
  takesNo: '{{action}} takes no {{fields}}',
  refOrPoint: 'give either ref, or x and y',

  textLabel: 'Text',
  thenAppCrashed: 'Then {{package}} crashed.',
  thenProcessCrashed: 'Then a process crashed.',
  screenUnread: 'The screen could not be read afterwards.',
  crashesUnchecked: 'Crashes could not be looked for.',
  crashMayBeMissed: 'A crash may have been missed.',
})
