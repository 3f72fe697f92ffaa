import type { ShellLine } from './shell-line.ts'

export const vitalCommands = {
  packageMeminfo: (name: string): string[] => ['dumpsys', 'meminfo', '--local', '--package', name],
  /** Never with `reset`, which would clear the counters for every other reader. */
  gfxinfo: (process: string): string[] => ['dumpsys', 'gfxinfo', process],
  /** The app's render thread prints the rows, which takes it about a frame's time. So this is not for polling. */
  framestats: (process: string): string[] => ['dumpsys', 'gfxinfo', process, 'framestats'],
  vsyncPeriod: ['dumpsys', 'SurfaceFlinger', '--latency'],
  layers: ['dumpsys', 'SurfaceFlinger', '--list'],
  layerFrames: (layer: string): string[] => ['dumpsys', 'SurfaceFlinger', '--latency', layer],
  /** It is no part of `readProc`, since some kernels let only a process's owner read it. */
  oomScore: (pid: number): string[] => ['cat', `/proc/${pid}/oom_score_adj`],
  battery: ['dumpsys', 'battery'],
  thermal: ['dumpsys', 'thermalservice'],
  dataStorage: ['df', '-k', '/data'],
  uptimeAndMemory: ['cat', '/proc/uptime', '/proc/meminfo'],
  bootHistory: ['getprop', 'persist.sys.boot.reason.history'],
  /** The shell expands the stars, and nothing but numbers is put in. */
  readProc: (pids: readonly number[]): ShellLine => ({
    line: [
      'cat /proc/uptime /proc/stat',
      ...pids.map((pid) => `/proc/${pid}/status /proc/${pid}/stat /proc/${pid}/task/*/stat`),
    ].join(' '),
  }),

  screenshot: (panel: string | null): string[] => ['screencap', '-p', ...(panel === null ? [] : ['-d', panel])],
  displays: ['dumpsys', 'display'],
} as const
