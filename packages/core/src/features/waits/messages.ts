import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('waits', {
  waitFor: 'Wait for {{condition}}',
  notMet: 'The condition was not met within {{timeoutMs}} ms.',
  noAnswer: 'The device does not answer.',
  needsDevice: 'This condition needs a device.',
  onlyForLog: 'query and cursor are for logcat-pattern only',
  needsPatternOrQuery: 'logcat-pattern needs pattern or query',
  needsPattern: '{{condition}} needs pattern',
})
