import type { Setting } from '../apps/settings.ts'
import type { ShellLine } from './shell-line.ts'

/** Before Android 10 there is no such option. */
const onDisplay = (display: number): string[] => (display === 0 ? [] : ['-d', String(display)])

export const screenCommands = {
  windows: ['dumpsys', 'window'],
  keyboardWindow: ['dumpsys', 'window', 'InputMethod'],
  screenSize: (display: number): string[] => ['wm', 'size', ...onDisplay(display)],
  /** It writes only to a path. A file would keep what the screen shows, and could be an earlier dump's. */
  uiDump: { line: 'uiautomator dump /dev/tty', isOnPty: true } satisfies ShellLine,
  input: (display: number, words: readonly (string | number)[]): string[] => [
    'input',
    ...onDisplay(display),
    ...words.map(String),
  ],
  // Without --user, Android 7 takes user 0.
  getSetting: ({ table, key }: Setting): string[] => ['settings', '--user', 'current', 'get', table, key],
  putSetting: ({ table, key }: Setting, value: string): string[] => [
    'settings',
    '--user',
    'current',
    'put',
    table,
    key,
    value,
  ],
  /** For a command that holds a secret, since adbd may log a command line. */
  fromStdin: (line: string): ShellLine => ({ line: 'sh', stdin: `${line}\n` }),
  browsers: [
    ...['cmd', 'package', 'query-activities', '--components'],
    ...['-a', 'android.intent.action.VIEW', '-c', 'android.intent.category.BROWSABLE', '-d', 'http://localhost'],
  ],
} as const
