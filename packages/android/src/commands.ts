import type { LogBuffer } from './log/buffers.ts'

const ANDROID_8 = 26
const ANDROID_9 = 28
const MAIN = 'android.intent.action.MAIN'

const isBefore = (release: number, sdk: number | null): boolean => sdk !== null && sdk < release
/** Left to themselves, some commands act on user 0 and others on every user. */
const forUser = (user: number | null): string[] => ['--user', String(user ?? 'current')]

/** Before Android 10 there is no such option. */
const onDisplay = (display: number): string[] => (display === 0 ? [] : ['-d', String(display)])

export interface InstallOptions {
  user: number | null
  reinstall: boolean
  downgrade: boolean
  grantPermissions: boolean
}

export type StartTarget = { component: string; isLauncher: boolean } | { url: string; within: string | null }

/** A command that goes to the shell as it is, unquoted. */
export interface ShellLine {
  line: string
  isOnPty?: boolean
  stdin?: string
}

const selectBuffers = (buffers: readonly LogBuffer[]): string[] => buffers.flatMap((buffer) => ['-b', buffer])

/** Every command that DroidDeck makes up itself. The demo device answers each of them. */
export const commands = {
  properties: ['getprop'],
  bootId: ['cat', '/proc/sys/kernel/random/boot_id'],
  clock: ['date', '+%s.%N,%z'],
  eventTags: ['cat', '/system/etc/event-log-tags'],

  /** Android 7's `ps` is toolbox's, which lists everything and takes any argument for a name to look for. */
  processes: (sdk: number | null): string[] =>
    isBefore(ANDROID_8, sdk) ? ['ps'] : ['ps', '-A', '-o', 'PID,PPID,UID,RSS,NAME'],

  packages: (sdk: number | null): string[] => [
    ...['cmd', 'package', 'list', 'packages'],
    ...(isBefore(ANDROID_8, sdk) ? [] : ['-U']),
  ],
  userPackages: (sdk: number | null, user: number | null, only: 'all' | 'third-party'): string[] => [
    ...['cmd', 'package', 'list', 'packages', ...forUser(user)],
    ...(only === 'third-party' ? ['-3'] : isBefore(ANDROID_8, sdk) ? [] : ['-U', '--show-versioncode']),
  ],
  currentUser: ['am', 'get-current-user'],
  packageDump: (name: string): string[] => ['dumpsys', 'package', name],
  // Before Android 9 these are `pm`'s alone, and `cmd package` lacks them.
  apkPaths: (name: string, user: number | null): string[] => ['pm', 'path', ...forUser(user), name],
  clearData: (name: string, user: number | null): string[] => ['pm', 'clear', ...forUser(user), name],
  setPermission: (verb: 'grant' | 'revoke', name: string, permission: string, user: number | null): string[] => [
    ...['pm', verb, ...forUser(user), name, permission],
  ],
  uninstall: (name: string, user: number | null | 'all'): string[] => [
    ...['cmd', 'package', 'uninstall', ...(user === 'all' ? [] : forUser(user)), name],
  ],

  /** `-t` lets in what Android Studio builds. Replacing takes `-r` before Android 9, and is the default from then. */
  createInstall: (sdk: number | null, bytes: number, options: InstallOptions): string[] => [
    ...['cmd', 'package', 'install-create', '-t', ...forUser(options.user)],
    ...(options.reinstall ? ['-r'] : isBefore(ANDROID_9, sdk) ? [] : ['-R']),
    ...(options.downgrade ? ['-d'] : []),
    ...(options.grantPermissions ? ['-g'] : []),
    ...['-S', String(bytes)],
  ],
  writeInstall: (session: string, index: number, bytes: number): string[] => [
    ...['cmd', 'package', 'install-write', '-S', String(bytes), session, `${index}.apk`, '-'],
  ],
  commitInstall: (session: string): string[] => ['cmd', 'package', 'install-commit', session],
  abandonInstall: (session: string): string[] => ['cmd', 'package', 'install-abandon', session],

  launchers: (name: string, user: number | null, category: string): string[] => [
    ...['cmd', 'package', 'query-activities', '--components', ...forUser(user), '-a', MAIN, '-c', category, '-p', name],
  ],
  /** With the launcher's own intent, a running app is brought to the front and gets no second activity. */
  startActivity: (target: StartTarget, user: number | null, display: number | undefined): string[] => [
    ...['am', 'start', '-W', ...forUser(user), ...(display === undefined ? [] : ['--display', String(display)])],
    ...('url' in target
      ? [
          '-a',
          'android.intent.action.VIEW',
          '-d',
          target.url,
          ...(target.within ? [target.within.includes('/') ? '-n' : '-p', target.within] : []),
        ]
      : [...(target.isLauncher ? ['-a', MAIN, '-c', 'android.intent.category.LAUNCHER'] : []), '-n', target.component]),
  ],
  forceStop: (name: string, user: number | null): string[] => ['am', 'force-stop', ...forUser(user), name],
  bootCompleted: ['getprop', 'sys.boot_completed'],
  shellUid: ['id', '-u'],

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

  packageMeminfo: (name: string): string[] => ['dumpsys', 'meminfo', '--local', '--package', name],
  /** Never with `reset`, which would clear the counters for every other reader. */
  gfxinfo: (process: string): string[] => ['dumpsys', 'gfxinfo', process],
  /** The app's render thread prints the rows, which takes it about a frame's time. So this is not for polling. */
  framestats: (process: string): string[] => ['dumpsys', 'gfxinfo', process, 'framestats'],
  vsyncPeriod: ['dumpsys', 'SurfaceFlinger', '--latency'],
  battery: ['dumpsys', 'battery'],
  thermal: ['dumpsys', 'thermalservice'],
  windows: ['dumpsys', 'window'],
  keyboardWindow: ['dumpsys', 'window', 'InputMethod'],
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
  screenSize: (display: number): string[] => ['wm', 'size', ...onDisplay(display)],
  /** It writes only to a path. A file would keep what the screen shows, and could be an earlier dump's. */
  uiDump: { line: 'uiautomator dump /dev/tty', isOnPty: true } satisfies ShellLine,
  input: (display: number, words: readonly (string | number)[]): string[] => [
    'input',
    ...onDisplay(display),
    ...words.map(String),
  ],
  /** For a command that holds a secret, since adbd may log a command line. */
  fromStdin: (line: string): ShellLine => ({ line: 'sh', stdin: `${line}\n` }),
  browsers: [
    ...['cmd', 'package', 'query-activities', '--components'],
    ...['-a', 'android.intent.action.VIEW', '-c', 'android.intent.category.BROWSABLE', '-d', 'http://localhost'],
  ],

  // Paths are absolute, so none can pass for an option.
  hashFiles: (paths: readonly string[]): string[] => ['sha256sum', ...paths],
  realPath: (path: string): string[] => ['realpath', path],
  listFolder: (path: string): string[] => ['ls', `${path}/`],
  makeFolders: (paths: readonly string[]): string[] => ['mkdir', '-p', ...paths],
  move: (sources: readonly string[], target: string): string[] => ['mv', '-f', ...sources, target],
  removeEmptyFolder: (path: string): string[] => ['rmdir', path],
  remove: (path: string, recursive: boolean): string[] => ['rm', recursive ? '-rf' : '-f', path],

  /** `after` is in milliseconds, or 0 for all. Its fraction is always written, since logcat reads a whole number as a count. */
  readLog: (buffers: readonly LogBuffer[], mode: 'dump' | 'follow', after: number): string[] => [
    ...['logcat', '-B', ...selectBuffers(buffers)],
    ...(mode === 'dump' ? ['-d'] : []),
    ...(after <= 0 ? [] : ['-T', (after / 1000).toFixed(3)]),
  ],

  clearLog: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-c'],

  signalGroup: (signal: 'TERM' | 'KILL', leader: number): string[] => ['kill', '-s', signal, '--', `-${leader}`],
} as const

/** Put before a caller's command line, this prints the pid that leads its process group: adbd calls setsid(). */
export const REPORT_PID = { script: 'echo droiddeck-pid:$$; ', output: 'droiddeck-pid:' } as const

/** Put before a command line that is given input. If it exits with input unread, adbd drops its last output too. */
export const DRAIN_STDIN = "trap 'cat >/dev/null' EXIT; "
