import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('crashKinds', {
  java: 'Java crash',
  native: 'Native crash',
  anr: 'ANR',
})
