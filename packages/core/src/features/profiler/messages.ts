import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('profiler', {
  measure: 'Measure {{package}}',
  notRunning: '{{package}} is not running on {{serial}}. Launch it, or check the name{{hint}}.',
  notRunningForUser:
    '{{package}} is not running on {{serial}} for user {{user}}. Launch it, or check the name{{hint}}.',
  endedMeanwhile: '{{package}} ended while it was being measured.',
  metricUnread: '{{metric}} could not be read: {{reason}}',
  emptyRange: 'is empty',

  procUnread: 'CPU and RSS could not be read. {{reason}}',
  framesUnread: 'Frames could not be read. {{reason}}',
  layersUnread: 'The layers could not be read. {{reason}}',
  pssUnread: 'PSS could not be read. {{reason}}',
  batteryUnread: 'The battery could not be read. {{reason}}',
  versionUnread: 'The version could not be read. {{reason}}',
  noAnswer: 'The device did not answer.',
  procUnreadable: '/proc cannot be read: {{reason}}',
  noUptime: 'it gave no uptime',
  tooManyApps: '{{count}} apps are being profiled on {{serial}}. Stop one.',
  stopped: 'DroidDeck was stopped.',

  memoryGrew: 'Memory grew steadily, by {{size}} of RSS a minute over {{span}}.',
  memoryDidNotGrow: 'Memory did not grow steadily over {{span}}.',
})
