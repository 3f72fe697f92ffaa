import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('kernel', {
  cancelled: 'The call was cancelled.',
  failedBecause: '{{what}}: {{reason}}',
  failedForSpace: "{{what}}. This computer's disk is full. Free some space.",

  cannotWrite: 'Cannot write {{path}}',
  cannotWriteIn: 'Cannot write in {{folder}}',
  cannotCreateFolder: 'Cannot create the folder {{path}}',
  notOnComputer: '{{path}} is not on this computer.',
  cannotUseOnComputer: 'Cannot use {{path}} on this computer: {{reason}}.',
  notRegularFile: '{{path}} is not a regular file.',
  fileTooLarge: '{{path}} is over {{size}}, which is the most that DroidDeck reads.',

  fromNewerRelease: '{{path}} is from a newer DroidDeck. Upgrade to open it.',
  unreadable: '{{path}} cannot be read, and is left as it is. Mend it or move it away',
  notOurStore: '{{path}} is not a DroidDeck store. Move it away.',
  damaged: '{{path}} is damaged, and is left as it is. Mend it or move it away',
  unusable: '{{path}} cannot be used',
  locked: 'Another process has locked {{path}}, and is suspended or busy. Resume or end that process, and try again.',

  endedBeforeStart: 'DroidDeck ended before this began.',
  endedWhileRunning: 'DroidDeck ended while this ran.',
})
