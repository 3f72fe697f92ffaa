// The demo device's programs: those behind `commands` in @droiddeck/android, and a few more for its terminal.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { DRAIN_STDIN, formatThreadtime, parseLevel, REPORT_PID } from '@droiddeck/android'
import { APP_PROGRAMS } from './app-programs.ts'
import { CRASH_DUMPS } from './crash-records.ts'
import type { LoggedEntry } from './device.ts'
import { FILE_PROGRAMS } from './file-programs.ts'
import { fail, lines, optionValues, type Process, type Program, withVerbs, zoneOf } from './program.ts'
import { dumpDisplay, SCREEN_PROGRAMS } from './screen-programs.ts'
import { df, VITAL_DUMPS } from './vital-programs.ts'

const TICK_MS = 50
const SHELL_UID = 2000

const logcat: Program = async (args, { device, signal, stdout }) => {
  const buffers = optionValues(args, '-b')
  const isSelected = ({ buffer }: LoggedEntry): boolean => buffers.length === 0 || buffers.includes(buffer)
  device.catchUp()
  if (args.includes('-c')) {
    device.entries = device.entries.filter((entry) => !isSelected(entry))
    return ''
  }
  const [from] = [...optionValues(args, '-T'), ...optionValues(args, '-t')]
  const zone = zoneOf(device)
  let queue = device.entries.filter(isSelected)
  if (from) queue = from.includes('.') ? queue.filter(({ time }) => time > Number(from) * 1000) : queue.slice(-from)
  const enqueue = (entry: LoggedEntry): void => void (isSelected(entry) && queue.push(entry))
  device.on('entry', enqueue)
  try {
    for (;;) {
      const batch = queue.splice(0)
      const text = (): string =>
        batch.map((entry) => formatThreadtime({ ...entry, time: zone.formatIso(entry.time) })).join('')
      if (batch.length > 0) await stdout(args.includes('-B') ? Buffer.concat(batch.map(({ bytes }) => bytes)) : text())
      if (args.includes('-d') || args.includes('-t')) return ''
      await sleep(TICK_MS, null, { signal })
      device.catchUp()
    }
  } finally {
    device.off('entry', enqueue)
  }
}

const { pm, am, dumpPackage } = APP_PROGRAMS

const PROGRAMS: Record<string, Program> = {
  logcat,
  pm,
  am,
  ...SCREEN_PROGRAMS,
  async sh(_, process) {
    const code = await runLine((await process.stdin()).toString().trim(), process)
    return code === 0 ? '' : fail(`its command exited with ${code}`)
  },
  ...FILE_PROGRAMS,
  cmd: withVerbs({ package: pm, activity: am }),
  dumpsys: withVerbs({ package: dumpPackage, display: dumpDisplay, ...CRASH_DUMPS, ...VITAL_DUMPS }),
  df,
  getprop: ([name], { device: { properties } }) =>
    lines(name ? [properties[name] ?? ''] : Object.entries(properties).map(([key, value]) => `[${key}]: [${value}]`)),
  date: ([format], { device }) => {
    const iso = zoneOf(device).formatIso(Date.now())
    return lines([
      format?.startsWith('+%s') ? `${(Date.now() / 1000).toFixed(3)},${iso.slice(-6).replace(':', '')}` : iso,
    ])
  },
  ps: (_, { device }) => {
    const rows = [
      ['PID', 'PPID', 'UID', 'RSS', 'NAME'],
      ...device.processes.map((one) => [one.pid, 1, one.uid, device.vitals.usageOf(one).load.rssKb, one.name]),
    ]
    return lines(rows.map((cells) => cells.map((cell) => String(cell).padStart(5)).join(' ')))
  },
  kill: (args, { device }) => {
    const target = device.running.get(Math.abs(Number(args.at(-1)))) ?? fail(`${args.at(-1)}: No such process`)
    target.stop()
    return ''
  },
  log: (args, { device, pid }) => {
    const [tag = 'log'] = optionValues(args, '-t')
    const level = parseLevel(optionValues(args, '-p')[0] ?? 'i') ?? fail('-p takes v, d, i, w, e or f')
    const message = args
      .filter((arg, index) => ![arg, args[index - 1]].some((flag) => flag === '-t' || flag === '-p'))
      .join(' ')
    device.catchUp()
    device.log({ time: Date.now(), pid, tid: pid, uid: SHELL_UID, buffer: 'main', level, tag, message })
    return ''
  },
  yes: async (args, { signal, stdout }) => {
    for (;;) {
      await stdout(`${args.join(' ') || 'y'}\n`.repeat(500))
      await nextTurn(null, { signal })
    }
  },
  sleep: ([seconds], { signal }) => sleep(Math.min(Number(seconds) || 0, 86_400) * 1000, '', { signal }),
  echo: (args) => `${args.join(' ')}\n`,
  id: ([flag]) =>
    flag === '-u' ? `${SHELL_UID}\n` : `uid=${SHELL_UID}(shell) gid=${SHELL_UID}(shell) context=u:r:shell:s0\n`,
  whoami: () => 'shell\n',
  pwd: () => '/\n',
  clear: () => '\x1b[H\x1b[2J',
  help: () => `This is a simulated device. It runs one of these at a time: ${Object.keys(PROGRAMS).sort().join(' ')}\n`,
}

const WORD = /(?:'[^']*'|"[^"$`\\]*"|\\.|[^\s'"\\|&;<>$`()])+/g
const unquote = (word: string): string => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3')

/** Runs one command of literal words, and gives its exit code. It never runs anything on this machine. */
export async function runLine(line: string, process: Process): Promise<number> {
  if (line.startsWith(REPORT_PID.script)) {
    await process.stdout(`${REPORT_PID.output}${process.pid}\n`)
    return runLine(line.slice(REPORT_PID.script.length), process)
  }
  // The export is what `adb logcat` puts first.
  const command = line.replace(DRAIN_STDIN, '').replace(/^(export ANDROID_LOG_TAGS=\S*; *)?(exec )?/, '')
  const [name = '', ...args] = command.match(WORD)?.map(unquote) ?? []
  const refuse = async (reason: string, code: number): Promise<number> => {
    await process.stderr(`${reason}\n`)
    return code
  }
  if (command.replace(WORD, '').trim() !== '')
    return refuse('sh: the demo device has no pipes, variables or redirects', 2)
  if (name === '') return 0
  const program = Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined
  if (!program) return refuse(`sh: ${name}: not found on the demo device; try help`, 127)
  try {
    const answer = await process.device.intercept?.(command)
    await process.stdout(answer ?? (await program(args, process)))
    return 0
  } catch (error) {
    return process.signal.aborted ? 128 + 15 : refuse(`${name}: ${(error as Error).message}`, 1)
  }
}
