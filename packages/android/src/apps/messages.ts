import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('androidApps', {
  gaveNoReason: 'it gave no reason',
  gaveNoStatus: 'it gave no status',
})
