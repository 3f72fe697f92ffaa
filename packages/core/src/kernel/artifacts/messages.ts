import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('artifacts', {
  cannotSaveOutput: 'The command ran, but its output could not be saved in {{folder}}',
  cannotSaveScreenshot: 'Cannot save the screenshot in {{folder}}',
  cannotWrite: 'Cannot write in {{folder}}',
  notFound: 'There is no file {{id}}. The oldest files make room for new ones.',
})
