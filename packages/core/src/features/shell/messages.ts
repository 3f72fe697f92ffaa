import { defineMessages } from '@droiddeck/messages'

export const messages = defineMessages('shell', {
  run: 'Run: {{command}}',
  runWithInput: {
    one: 'Run, with {{count}} character of input: {{command}}',
    other: 'Run, with {{count}} characters of input: {{command}}',
  },
  commandLabel: 'Command',
  inputLabel: 'Its input',
  loss: 'Not known. A shell command can change or delete whatever the shell user can.',
  timedOut: 'Timed out.',
  exitCode: 'Exit code {{exitCode}}.',

  emptyCommand: 'must not be empty',
  inputTooLong: 'may have 32 MB. Send more as a file, with adb_file',
  commandTooLong: 'A command may have {{bytes}} bytes. Run "sh" and send the script as stdin.',
  noAnswer:
    '{{serial}} did not answer in {{milliseconds}} ms. The command may still run if the device comes back. Check its state (adb_devices).',

  notPlain: 'A read has only literal words, joined by |, && or ;, and no redirect, variable or glob.',
  notKnownRead: '"{{command}}" is not among the commands known to only read.',
  useLogcatTool: 'adb_logcat reads the log without asking.',
  noProcessArguments: 'A read lists processes by NAME, without their arguments.',

  terminalClosed: 'This terminal was closed.',
  terminalNotFound: 'This terminal was closed. Open another.',
  tooManyTerminals: 'A device may have {{limit}} terminals. Close one first.',
  terminalLate: '{{serial}} did not open a terminal in time. Check its cable or Wi-Fi.',
})
