import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('adb', {
  badSocketVariable: '"{{value}}" in ADB_SERVER_SOCKET is not an adb server\'s address.',
  badAddressVariables:
    '"{{value}}" in ANDROID_ADB_SERVER_ADDRESS and ANDROID_ADB_SERVER_PORT is not an adb server\'s address.',
  badAdbPath: 'adbPath is {{path}}, which is not a program. Correct it, or remove it from the config.',
  noAdb: "adb is not on PATH or in an Android SDK. Install Android's platform-tools, or set adbPath in the config.",
  startFailed: '"{{adb}} start-server" failed: {{reason}}',
  noAnswer: 'No answer.',
  refused: 'adb answered: {{reason}}',
  serverUnreachable: 'The adb server at {{address}} cannot be reached ({{reason}}).',
  serverClosed: 'The adb server at {{address}} closed the connection.',
  requestTooLong: 'adb takes requests of {{limit}} bytes at most; this has {{length}}.',
  noSerialToDisconnect: 'Name the device to disconnect.',
  notAService: '{{name}} is not the name of a service on a device.',
  serviceNotOpened:
    'The device did not open {{service}}. Nothing listens there, the shell may not reach it, or the link has dropped.',

  malformed: 'Expected {{expected}} from adb and got {{received}}. Check that this is an adb server.',
  aLength: 'a length',
  aStatus: 'OKAY or FAIL',
  aShellPacket: 'a shell packet',
  aFolderEntry: 'a folder entry',
  fileData: 'file data',
  fileFacts: "a file's facts",
  noEarlyAnswer: 'no answer before the last byte',

  nulInArgument: 'A shell argument cannot hold a NUL character.',
  emptyCommand: 'A command cannot be empty or hold a NUL character.',
  commandTooLong: 'adb takes commands of {{limit}} bytes at most. Run "sh" and send the script as stdin.',
  lostInCommand: 'The link to the device dropped before the command ended. Check its connection.',

  nulInPath: 'A path cannot hold a NUL character.',
  pathTooLong: 'adb takes paths of {{limit}} bytes at most: {{start}}…',
  storageFull: "Cannot write {{path}}: the device's storage is full. Free some space there.",
  fileNotFound: '{{path}} is not on the device.',
  fileFailed: 'Cannot use {{path}} on the device: {{reason}}.',
  tooManyEntries: '{{path}} has over 200,000 entries.',
  lostInTransfer: 'The link to the device dropped during the transfer. Check its connection.',
  notPermitted: 'Operation not permitted',
  permissionDenied: 'Permission denied',
  nameTooLong: 'Name too long',
  tooManyLinks: 'Too many links',
  errorNumber: 'error {{errno}}',
})
