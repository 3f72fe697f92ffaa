import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('kernel', {
  toolsOnly: 'An agent may call tools only.',
})
