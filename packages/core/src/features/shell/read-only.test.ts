import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { isReadOnly } from './read-only.ts'

const READS = [
  'getprop',
  'getprop ro.build.version.sdk',
  'pm list packages -3 --user 10',
  'cmd package path com.example.app',
  'dumpsys battery',
  'dumpsys package com.example.app',
  'dumpsys gfxinfo com.example.app framestats',
  'dumpsys meminfo',
  'dumpsys meminfo --local com.example.app',
  'dumpsys meminfo --local 1234',
  'pm list users',
  'settings get global animator_duration_scale',
  'settings --user 10 get secure enabled_accessibility_services',
  'cmd settings get --user current system screen_brightness',
  'top -n 1 -b',
  'top -bn1 -m 10 -o PID,%CPU,NAME',
  'dumpsys connectivity',
  'dumpsys activity exit-info',
  'dumpsys activity exit-info com.example.app',
  'logcat -d -b crash -v threadtime',
  "logcat -t 50 -b crash -s 'AndroidRuntime:*'",
  "ls -la '/sdcard/My Notes'",
  'ps -A -o PID,NAME',
  'df -h /data',
  'cat /proc/meminfo /proc/123/status',
  'wm size',
  'date +%s',
  'grep -i -A 3 "a b\\|c"',
  'head -n5',
  'sort -rn',
]

const CHANGES = [
  ...['ps -ef', 'ps -A -o PID,args', 'ps -O CMDLINE', 'ps -k -ARGS', 'top -n 1 -o ARGS', 'top -n 1 -O PPID'],
  ...['cat /proc/123/cmdline', 'pgrep -lf a', 'logcat -d', 'logcat -d -s adbd', 'logcat -d -b crash -b main'],
  ...['dumpsys battery set level 1', 'dumpsys battery unplug', 'dumpsys gfxinfo com.example.app reset', 'dumpsys'],
  ...[
    'dumpsys package write',
    'dumpsys activity kill-all',
    'dumpsys activity activities',
    'dumpsys activity recents',
    'dumpsys activity',
    'dumpsys activity exit-info com.example.app kill-all',
    'dumpsys connectivity --diag',
    'settings put global adb_enabled 0',
    'settings --user 0 delete global adb_enabled',
    'settings list secure',
    'settings get secure android_id',
    'settings get secure lock_screen_owner_info',
    'top -b',
    'dumpsys window tokens',
    'dumpsys meminfo com.example.app',
    'dumpsys meminfo 1234',
    'dumpsys meminfo com.example.app --local',
    'dumpsys notification',
    'content query --uri content://sms',
  ],
  ...[
    'logcat -b crash',
    'logcat -b crash -c',
    'logcat -b crash -dc',
    'logcat -b crash -d -c',
    'logcat -b crash -d -f /sdcard/x',
    'logcat -b crash -d --clear',
    'logcat -b crash -d -G 1M',
  ],
  ...[
    'logcat -b crash -e -d',
    'logcat -d -b all',
    'logcat -d -b main,radio',
    'cat /sdcard/notes.txt',
    'cat /proc/1/environ',
    'cat /proc/self/root/sdcard/x',
    'cat /proc/../sdcard/x',
  ],
  ...[
    'grep a /sdcard/x',
    'grep -r a',
    'grep -e a /sdcard/x',
    'grep -f /sdcard/x',
    'grep a -i',
    'head /sdcard/x',
    'tail -f',
  ],
  ...[
    'sort -o /sdcard/x',
    'sort -ro x',
    'uniq - out',
    'date 010100002020',
    'date -s 1',
    'wm size reset',
    'wm density 1',
  ],
  ...[
    'pm clear com.example.app',
    'pm list',
    'setprop a b',
    'sh',
    'toString',
    'constructor',
    'pm __proto__',
    '/sdcard/ls',
    './ls',
  ],
  ...[
    'ls &',
    'ls || ls',
    'ls |& ls',
    '! ls',
    'time ls',
    '(ls)',
    '{ ls; }',
    'A=1 ls',
    'ls # x',
    'ls\nls',
    'ls \\\n',
    'ls\r',
  ],
  ...[
    'ls ~',
    'ls *',
    'ls {a,b}',
    "ls $'a'",
    'ls "',
    "ls '",
    'ls |',
    '| ls',
    'ls ;; ls',
    'ls() { ls; }',
    'ls\u00a0x',
    '',
  ],
]

test.each(READS)('%j only reads', (line) => expect(isReadOnly(line)).toBe(true))
test.each(CHANGES)('%j asks', (line) => expect(isReadOnly(line)).toBe(false))

const read = fc.constantFrom(...READS)
const joiner = fc.constantFrom(' | ', '|', ' && ', '; ', ';')

/** Reads joined into a line, with one command of another kind somewhere among them. */
const among = (command) =>
  fc
    .tuple(
      fc.array(fc.tuple(read, joiner), { maxLength: 3 }),
      command,
      fc.array(fc.tuple(joiner, read), { maxLength: 3 }),
    )
    .map((parts) => parts.flat(2).join(''))

/** Between two words, or at either end. Spaces inside quotes are no boundary. */
const withWord = (word) =>
  fc.tuple(read, word, fc.nat(), fc.constantFrom(' ', '')).map(([line, extra, at, glue]) => {
    const words = line.match(/(?:'[^']*'|"[^"]*"|\S)+/g)
    const index = at % (words.length + 1)
    return `${words.slice(0, index).join(' ')}${glue}${extra} ${words.slice(index).join(' ')}`
  })

const target = fc.constantFrom('/sdcard/x', '/dev/null', 'x', "'a b'")
const NEVER_READS = {
  'a redirect': withWord(
    fc.oneof(
      fc
        .tuple(
          fc.constantFrom('>', '>>', '<', '2>', '&>', '>|', '<>', '<<<', '<<', '1>>'),
          fc.constantFrom('', ' '),
          target,
        )
        .map((parts) => parts.join('')),
      fc.constantFrom('2>&1', '>&2', '<&0', '>&-'),
    ),
  ),
  'a substitution': withWord(
    fc
      .tuple(
        fc.constantFrom(
          '$(X)',
          '`X`',
          '"$(X)"',
          '"`X`"',
          '<(X)',
          '>(X)',
          '$((1))',
          '$' + '{ X;}',
          '$' + '{|X;}',
          "''$(X)",
        ),
        read,
      )
      .map(([form, line]) => form.replace('X', () => line)),
  ),
  'a variable': withWord(
    fc.constantFrom('$A', '"$A"', '$1', '$@', '$' + '{A}', '"a$' + '{A:=b}"', '$' + '{IFS}', "'a'$B", '$$'),
  ),
  'a glob in command position': fc
    .tuple(read, fc.nat(), fc.constantFrom('*', '?', '[a-z]', '@(l)', '{l,}'))
    .map(([line, at, glob]) => {
      const index = at % line.split(' ')[0].length
      return line.slice(0, index) + glob + line.slice(index + 1)
    }),
  'a writing flag': fc
    .tuple(
      fc.constantFrom(
        ['logcat -b crash -d', '-c'],
        ['logcat -b crash -t 5', '-f /sdcard/x'],
        ['logcat -b crash -d', '-f/sdcard/x'],
        ['logcat -b crash -d', '--file=/sdcard/x'],
        ['logcat -b crash -d -s', '-G 16M'],
        ['logcat -b crash -d', '-P ""'],
        ['logcat -d -b crash', '--clear'],
        ['logcat -b crash -d A:V', '-c'],
        ['sort -r', '-o x'],
        ['sort', '--output=x'],
        ['date', '-s 1'],
        ['dumpsys battery', 'reset'],
        ['dumpsys gfxinfo com.example.app', 'reset'],
        ['wm size', '1x1'],
      ),
      fc.constantFrom(
        (word) => word,
        (word) => `'${word}'`,
        (word) => `"${word}"`,
        (word) => `${word[0]}''${word.slice(1)}`,
        (word) => `\\${word}`,
      ),
    )
    .map(([[command, flag], disguise]) => `${command} ${flag.split(' ').map(disguise).join(' ')}`),
}

test('reads joined by |, && and ; are a read', async () => {
  await fc.assert(fc.property(among(read), (line) => void expect(isReadOnly(line), line).toBe(true)))
})

test.each(Object.keys(NEVER_READS))('no line with %s is a read', async (kind) => {
  const property = fc.property(among(NEVER_READS[kind]), (line) => void expect(isReadOnly(line), line).toBe(false))
  await fc.assert(property, { numRuns: 2000 })
})
