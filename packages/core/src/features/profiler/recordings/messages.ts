import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('recordings', {
  record: 'Record {{package}} for {{seconds}} s',
  start: 'Start recording {{package}}',
  untilStopped: 'Record {{package}} until it is stopped',
  stop: 'Stop the recording {{id}}',

  stopNeedsId: 'stop needs id',
  idNeedsStop: 'is only for the operation stop',
  notInBackground: 'run_in_background: leave it out with operation. start returns at once.',
  tooMany: '{{count}} recordings are running. Stop one.',
  notFound: 'There is no recording {{id}}. It may have been deleted.',
  notYours: 'You have started no recording {{id}}. Give the id that start gave.',
  stillRecording: '{{id}} is still recording. Stop it first.',
  inAnotherProcess: 'Another DroidDeck process is making this recording. Stop it there.',
  keptAs: 'What was recorded is kept as {{id}}.',
  goesOnAs: 'It goes on as {{id}}.',

  reachedLimit: 'It reached its limit of {{seconds}} s before the stop.',
  stoppedByPerson: 'A person stopped it.',
  cutShort: 'It was cut short. {{reason}}',
  interrupted:
    'It was cut short: the DroidDeck that made it was killed, or could not write. Its last 10 s may be missing.',
  endedEarlier:
    'It had ended already, as when the DroidDeck that made it exits. Which readings failed during it is not known.',
})
