import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('jobs', {
  closed: 'DroidDeck was stopped during the call.',
  killed: 'It was killed.',
  stoppedByPerson: 'A person stopped it.',
  nothingOutlivesTheCall:
    'Nothing was started, since it would end with this command. To keep it going, run droiddeck beside it.',
  tooMany: '{{count}} jobs are running. Stop one.',
  notFound: 'There is no job {{id}}.',
})
