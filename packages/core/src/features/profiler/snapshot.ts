// One reading of an app, as baselines store it.

import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Battery,
  commands,
  type Histogram,
  parseBattery,
  parseFramestats,
  parseGfxinfo,
  refreshHzOf,
  TICK_MS,
} from '@droiddeck/android'
import { type Message, toolHint } from '@droiddeck/messages'
import { z } from 'zod'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { readPackage } from '../apps/index.ts'
import type { Device } from '../devices/index.ts'
import { addHistogram, countSlower, type FrameTimes, frameTimesOf, percentOf } from './analysis/frame-times.ts'
import { type BusyThread, busiestThreads, type SurfaceStatistics, surfaceStatistics } from './analysis/statistics.ts'
import { FrameTotals, Totals } from './analysis/totals.ts'
import { messages } from './messages.ts'
import { sumOf } from './profile.ts'
import { type AppProcess, type AppTarget, ProcessFinder, userOfProcess } from './sampling/app-processes.ts'
import { cpuBetween } from './sampling/cpu.ts'
import { countersIn, readFrameDumps } from './sampling/frame-meter.ts'
import { type LiveProcess, memoryOf, readMeminfos, readProc, readRefreshHz } from './sampling/readings.ts'
import { readLastSurfaceFrames } from './sampling/surface-meter.ts'

const METRICS = ['meminfo', 'gfxinfo', 'battery', 'cpu'] as const
export type Metric = (typeof METRICS)[number]
export const metricsParameter = z.array(z.enum(METRICS)).min(1).optional().describe('Default: all.')

const CPU_WINDOW_MS = 1000

interface MemoryTotals {
  totalPssKb: number
  totalRssKb: number | null
  javaHeapKb: number | null
  nativeHeapKb: number | null
  graphicsKb: number | null
}

/** A metric that was not asked for is null, and so is one that `problems` names. */
export interface Snapshot {
  package: string
  metrics: Metric[]
  time: string
  /** Like `runningMs`, null for an app that is not running, of which only the battery can be asked. */
  user: number | null
  device: {
    serial: string
    hardwareId: string | null
    model: string | null
    fingerprint: string | null
    simulated: boolean
  }
  app: { versionCode: number | null; versionName: string | null; runningMs: number | null }
  processes: { pid: number; name: string }[]
  meminfo: (MemoryTotals & { processes: (MemoryTotals & { name: string | null })[] }) | null
  /** Since the app started, or the counters were last reset, as Android does every night. */
  gfxinfo: (FrameTimes & { missedVsync: number; refreshHz: number | null; slowPercent: number | null }) | null
  /** The last frames of its SurfaceView, which gfxinfo does not see. It is read with that metric, and is null if it has none. */
  surface: SurfaceStatistics | null
  battery: Pick<Battery, 'levelPercent' | 'status' | 'temperatureC'> | null
  /** Of one core. */
  cpu: { percent: number; spanMs: number; threads: BusyThread[] } | null
  problems: Message[]
}

function notRunning(device: Device, { package: name, user }: AppTarget): DroidDeckError {
  const params = { package: name, serial: device.serial, hint: toolHint('adb_app') }
  const wording = user === undefined ? messages.notRunning(params) : messages.notRunningForUser({ ...params, user })
  return new DroidDeckError('PROCESS_NOT_RUNNING', wording)
}

/** The metric that one of a snapshot's problems is about. */
export const metricOfProblem = (problem: Message): string => String(problem.params.metric)

/** Many apps keep a process such as `:push` alive after the main one has gone. */
export function lacksMainProcess({ package: name, processes }: Snapshot): boolean {
  return processes.length > 0 && processes.every((process) => process.name.startsWith(`${name}:`))
}

export async function requireRunning(device: Device, target: AppTarget, signal: AbortSignal): Promise<AppProcess[]> {
  const processes = await new ProcessFinder(device).find(target, 0, signal)
  if (processes.length === 0) throw notRunning(device, target)
  return processes
}

export async function measureCpu(
  device: Device,
  target: AppTarget,
  processes: readonly AppProcess[],
  windowMs: number,
  signal: AbortSignal,
): Promise<NonNullable<Snapshot['cpu']>> {
  const { reading } = await readProc(device, processes, signal)
  await sleep(windowMs, null, { signal })
  const use = cpuBetween(reading, (await readProc(device, processes, signal)).reading)
  if (!use) throw notRunning(device, target)
  return {
    percent: use.percent,
    spanMs: use.spanMs,
    threads: busiestThreads(new Totals().addSample({ cpu: use })).slice(0, 5),
  }
}

async function readMemory(
  device: Device,
  name: string,
  live: readonly LiveProcess[],
  signal: AbortSignal,
): Promise<Snapshot['meminfo']> {
  const parts = await readMeminfos(device, name, live, signal)
  const totalsOf = (some: typeof parts): MemoryTotals => {
    const { pssKb, ...heaps } = memoryOf(some)
    // meminfo has no RSS before Android 11.
    const rssOf = (part: (typeof parts)[number]): number | null =>
      part.totalRssKb ?? live.find(({ pid }) => pid === part.pid)?.stat.rssKb ?? null
    return { totalPssKb: pssKb, totalRssKb: sumOf(some.map(rssOf)), ...heaps }
  }
  return { ...totalsOf(parts), processes: parts.map((part) => ({ name: part.process, ...totalsOf([part]) })) }
}

async function readFrames(
  device: Device,
  live: readonly LiveProcess[],
  signal: AbortSignal,
): Promise<Snapshot['gfxinfo']> {
  const dumps: string[] = []
  const counters = await readFrameDumps(live, (name) =>
    device.read(
      commands.framestats(name),
      (dump) => {
        dumps.push(dump)
        return countersIn(dump)
      },
      signal,
    ),
  )
  const histogram: Histogram = {}
  for (const one of counters) addHistogram(histogram, one.histogram)
  const total = (field: 'frames' | 'jankyFrames' | 'missedVsync'): number =>
    sumOf(counters.map((one) => one[field])) ?? 0
  // An idle display slows down, so the rate at which the app last drew is the better one.
  const lastInterval = parseFramestats(dumps.join('\n')).at(-1)?.intervalNs ?? null
  const refreshHz = refreshHzOf(lastInterval) ?? (await readRefreshHz(device, signal))
  const bucketed = sumOf(Object.values(histogram)) ?? 0
  // Android's own figures stand, unless there are several processes' to add up.
  const [only] = dumps.map(parseGfxinfo).filter((own) => counters.length === 1 && own?.pid === counters[0]?.pid)
  const summed = frameTimesOf(total('frames'), total('jankyFrames'), histogram)
  const { process: _process, pid: _pid, ...own } = only ?? {}
  return {
    ...summed,
    ...own,
    jankyFrames: summed.jankyFrames,
    missedVsync: total('missedVsync'),
    refreshHz,
    slowPercent: refreshHz === null ? null : percentOf(countSlower(histogram, refreshHz), bucketed),
  }
}

async function readSurface(
  device: Device,
  name: string,
  gfxinfo: Snapshot['gfxinfo'],
  signal: AbortSignal,
): Promise<Snapshot['surface']> {
  // A failure leaves it not measurable, which the result says.
  const frames = await readLastSurfaceFrames(device, name, gfxinfo?.totalFrames === 0, signal).catch(() => null)
  signal.throwIfAborted()
  return surfaceStatistics(new FrameTotals().addReading(frames))
}

async function readBattery(device: Device, signal: AbortSignal): Promise<Snapshot['battery']> {
  const { levelPercent, status, temperatureC } = await device.read(commands.battery, parseBattery, signal)
  return { levelPercent, status, temperatureC }
}

/** A snapshot with no figures yet. */
async function describeTarget(
  device: Device,
  target: AppTarget,
  metrics: Metric[],
  signal: AbortSignal,
): Promise<Snapshot> {
  const details = await readPackage(device, target.package, null, signal).catch(() => null)
  const property = (name: string): string | null => device.facts?.properties.get(name) ?? null
  const { serial, hardwareId, simulated } = device
  return {
    package: target.package,
    metrics,
    time: device.zone.formatIso(device.now()),
    user: null,
    device: {
      serial,
      hardwareId,
      model: property('ro.product.model'),
      fingerprint: property('ro.build.fingerprint'),
      simulated,
    },
    app: { versionCode: details?.versionCode ?? null, versionName: details?.versionName ?? null, runningMs: null },
    processes: [],
    meminfo: null,
    gfxinfo: null,
    surface: null,
    battery: null,
    cpu: null,
    problems: [],
  }
}

export async function takeSnapshot(
  device: Device,
  target: AppTarget,
  wanted: readonly Metric[] | undefined,
  signal: AbortSignal,
): Promise<Snapshot> {
  const metrics = METRICS.filter((metric) => wanted?.includes(metric) ?? true)
  const processes = await new ProcessFinder(device).find(target, 0, signal)
  if (processes.length === 0) {
    // The battery is the device's, whether or not the app runs.
    if (metrics.some((metric) => metric !== 'battery')) throw notRunning(device, target)
    return { ...(await describeTarget(device, target, metrics, signal)), battery: await readBattery(device, signal) }
  }
  const { reading, live } = await readProc(device, processes, signal)
  const [main] = live
  if (!main) throw notRunning(device, target)
  const failures: [Metric, DroidDeckError][] = []
  const measure = async <Value>(metric: Metric, read: () => Promise<Value>): Promise<Value | null> =>
    metrics.includes(metric)
      ? read().catch((cause: unknown) => {
          signal.throwIfAborted()
          failures.push([metric, toDroidDeckError(cause)])
          return null
        })
      : null

  // CPU is measured first, since the dumps cost the app CPU.
  const cpu = await measure('cpu', () => measureCpu(device, target, live, CPU_WINDOW_MS, signal))
  const meminfo = await measure('meminfo', () => readMemory(device, target.package, live, signal))
  const gfxinfo = await measure('gfxinfo', () => readFrames(device, live, signal))
  const surface = metrics.includes('gfxinfo') ? await readSurface(device, target.package, gfxinfo, signal) : null
  const battery = await measure('battery', () => readBattery(device, signal))
  const described = await describeTarget(device, target, metrics, signal)
  // Figures from before and after a restart would pass for one app's.
  if ((await readProc(device, [main], signal)).live.length === 0)
    throw new DroidDeckError('PROCESS_NOT_RUNNING', messages.endedMeanwhile({ package: target.package }))
  if (failures[0] && failures.length === metrics.length) throw failures[0][1]

  return {
    ...described,
    user: userOfProcess(main),
    app: { ...described.app, runningMs: reading.uptimeMs - main.stat.startTicks * TICK_MS },
    processes: live.map(({ pid, name }) => ({ pid, name })),
    meminfo,
    gfxinfo,
    surface,
    battery,
    cpu,
    problems: failures.map(([metric, { wording }]) => messages.metricUnread({ metric, reason: wording })),
  }
}
