import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('calls', {
  personInPanel: 'person (panel)',
  personInTerminal: 'person (terminal)',
  personInDsh: 'person (DSH)',
  agent: 'agent ({{name}})',

  toolsOnly: 'An agent may call tools only.',
  noSuchTool: 'There is no tool named "{{name}}". The tools are {{tools}}.',
  noAnswer: '{{tool}} got no answer in {{milliseconds}} ms.',
  cancelledInPanel: 'A person cancelled the call in the panel.',
  stoppedDuringCall: 'DroidDeck was stopped during the call.',
  noJobs: '{{parameter}}: this host has no background jobs. Read on with cursor.',
  goesOnAsJob: 'It goes on as the job {{id}}.',
  readsComputer: 'Reads from this computer',
  changesComputer: 'Changes this computer',
  targetChanged:
    'A file or app that the call uses has changed, or the device has restarted since the person was asked. Nothing ran. Call again.',
  deviceReplaced: 'Another device has taken the place since the person was asked. Nothing ran. Call again.',
})
