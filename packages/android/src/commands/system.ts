import { API, isBefore } from '../system/releases.ts'

export const systemCommands = {
  properties: ['getprop'],
  bootId: ['cat', '/proc/sys/kernel/random/boot_id'],
  clock: ['date', '+%s.%N,%z'],

  /** Android 7's `ps` is toolbox's, which lists everything and takes any argument for a name to look for. */
  processes: (sdk: number | null): string[] =>
    isBefore(API.android8, sdk) ? ['ps'] : ['ps', '-A', '-o', 'PID,PPID,UID,RSS,NAME'],

  bootCompleted: ['getprop', 'sys.boot_completed'],
  shellUid: ['id', '-u'],

  signalGroup: (signal: 'TERM' | 'KILL', leader: number): string[] => ['kill', '-s', signal, '--', `-${leader}`],
} as const
