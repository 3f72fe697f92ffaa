import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('health', {
  report: "Report on the device's health",
  patrol: 'Patrol the device',
  patrolWithApp: 'Patrol the device and {{package}}',

  unreachable: 'The device cannot be reached. {{reason}}',
  adbSilent: 'adb did not answer.',
  noAnswer: 'It gave no answer in {{milliseconds}} ms.',
  sectionFailed: 'The {{section}} section could not be collected: {{reason}}',
  noPackage: 'Perf: no package was given.',
  sectionsLeftOut: 'Sections: {{sections}} were not asked for.',
  previousUnread: 'compareToLast: {{reason}}',

  missing: "It is missing from adb's list, where a patrol last found it at {{time}}.",
  replaced: 'Another device has its serial now.',
  notExpected: 'No patrol expects {{serial}}.',
  expected: 'Expected: {{serials}}.',
  noneExpected: 'No device is expected.',

  cannotSave: 'The verdict is {{verdict}}, but the report cannot be saved in {{folder}}',
  cannotRead: '{{path}} cannot be read',
  noSuchReport: 'There is no report {{id}}. It may have made room for newer ones.',
})
