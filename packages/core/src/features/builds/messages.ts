import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('builds', {
  build: '{{version}}, build {{build}}',
  apksNotFound: "The device does not say where {{package}}'s APKs are.",
  buildTimedOut: '{{serial}} did not tell which build it has in time.',
  installingAlready: '{{package}} is being installed on {{serial}} already. Wait for that to end.',
})
