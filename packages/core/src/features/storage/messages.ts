import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('storage', {
  notCompacted: 'The records are deleted, but their bytes stay in {{path}} until a purge succeeds.',
})
