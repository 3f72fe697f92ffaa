// The files of /proc, as proc(5) describes them.
import { countIn, countOf } from '../text/fields.ts'

/** USER_HZ is 100 on every ABI that Android has. */
export const TICK_MS = 10

export interface TaskStat {
  /** A process's pid, or a thread's tid. */
  id: number
  name: string
  state: string
  userTicks: number
  systemTicks: number
  /** Since boot. With the id, it tells a process from a later one that got the same. */
  startTicks: number
}

interface CpuTimes {
  totalTicks: number
  idleTicks: number
  /** Those that are online. */
  cores: number
}

export interface ProcessReading extends TaskStat {
  /** From `status`, since `stat` counts pages, and a page has 4 or 16 KB. */
  rssKb: number | null
  threads: TaskStat[]
}

export interface ProcReading {
  uptimeMs: number
  cpu: CpuTimes | null
  processes: ProcessReading[]
}

/** A name has 15 bytes at most, of any kind: spaces, brackets and line breaks too. */
const STAT = /^(\d{1,10}) \(([\s\S]{0,64}?)\) (\S)((?: -?\d+){21})/gm

function statOf([, id, name = '', state = '', numbers = '']: RegExpExecArray): TaskStat[] {
  const fields = numbers.split(' ', 20)
  const field = (number: number): number | null => countOf(fields[number - 3])
  const userTicks = field(14)
  const systemTicks = field(15)
  const startTicks = field(22)
  if (userTicks === null || systemTicks === null || startTicks === null) return []
  return [{ id: Number(id), name, state, userTicks, systemTicks, startTicks }]
}

/** Any number of `/proc/PID/stat` and `/proc/PID/task/TID/stat`. */
export function parseTaskStats(text: string): TaskStat[] {
  return [...text.matchAll(STAT)].flatMap(statOf)
}

/** `/proc/stat`. Time spent in guests is part of the user time already. */
export function parseCpuTimes(text: string): CpuTimes | null {
  const ticks = /^cpu +([\d ]+)/m.exec(text)?.[1]?.trim().split(' ').slice(0, 8).map(countOf)
  if (!ticks?.every((count) => count !== null)) return null
  return {
    totalTicks: ticks.reduce((sum, count) => sum + count, 0),
    idleTicks: (ticks[3] ?? 0) + (ticks[4] ?? 0),
    cores: text.match(/^cpu\d/gm)?.length ?? 1,
  }
}

/** `/proc/uptime`, which goes on while the device sleeps. */
export function parseUptimeMs(text: string): number | null {
  const seconds = /^(\d{1,12}\.\d+) \d/.exec(text)?.[1]
  return seconds === undefined ? null : Math.round(Number(seconds) * 1000)
}

/** A line of `/proc/meminfo` or of `/proc/PID/status`. */
export function kilobytesOf(text: string, label: string): number | null {
  return countIn(text, new RegExp(`^${label}:\\s+(\\d+) kB`, 'm'))
}

/** The output of `commands.readProc`. A process that has ended, or ends meanwhile, is left out. */
export function parseProcReading(text: string): ProcReading | null {
  const uptimeMs = parseUptimeMs(text)
  if (uptimeMs === null) return null
  const [head = '', ...parts] = text.split(/^Name:\t/m)
  const processes = parts.flatMap((part): ProcessReading[] => {
    const [own, ...threads] = parseTaskStats(part)
    const isWhole = own?.id === Number(/^Pid:\s+(\d+)/m.exec(part)?.[1]) && threads.length > 0
    return isWhole && own.state !== 'Z' ? [{ ...own, rssKb: kilobytesOf(part, 'VmRSS'), threads }] : []
  })
  return { uptimeMs, cpu: parseCpuTimes(head), processes }
}
