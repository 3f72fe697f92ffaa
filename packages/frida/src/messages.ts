import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('fridaWorker', {
  startServer: 'Start frida-server {{version}} on the device, as root. Frida remembers a failure for 5 s.',
  noServer: 'No frida-server answers.',
  notServer: "What answers there is not a frida-server. Check the alias's address.",
  versionMismatch:
    "The device's frida-server does not match Frida {{version}}. Run frida-server {{version}} on the device, or install the server's version here.",
  serverRefused: "frida-server refused: {{reason}}. Check the alias's tokenEnv.",
  severalDevices: 'Frida sees several devices. Set defaultSerial, or give the alias an id.',
  deviceNotSeen: 'Frida does not see the device. Check that it is connected and authorised.',
  resultTooDeep: 'A value is nested more than {{limit}} deep, and was left out.',
  resultTooLarge:
    'The export ran, but its result of {{bytes}} bytes is over the limit of {{limit}}. Return it in pages.',
  fridaSaid: 'Frida said: {{reason}}',

  notStarted: 'The worker did not start: {{why}}.',
  endedDuringCall: 'The Frida worker ended: {{why}}. The next call starts another.',
  hasEnded: 'The Frida worker has ended.',
  spawnFailed: 'it could not be started ({{reason}})',
  closed: 'it was closed',
  hung: 'it hung, and was killed',
  tookTooMuchMemory: 'it took over {{megabytes}} MB, as when a script sends events faster than they can be received',
  died: 'it died with {{how}}',
  diedAfterPrinting: 'it died with {{how}}, after printing: {{output}}',
  exitCode: 'code {{code}}',
})
