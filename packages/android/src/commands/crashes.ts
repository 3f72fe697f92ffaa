export const crashCommands = {
  dropboxList: ['dumpsys', 'dropbox'],
  /** Each further argument has to match an entry's tag or a part of its date. */
  dropboxPrint: ({ time, tag }: { time: string; tag: string }): string[] => [
    'dumpsys',
    'dropbox',
    '--print',
    ...time.split(' '),
    tag,
  ],
  exitInfo: ['dumpsys', 'activity', 'exit-info'],
  /** Without --local, the app is made to collect its garbage. */
  meminfo: (name: string): string[] => ['dumpsys', 'meminfo', '--local', name],
} as const
