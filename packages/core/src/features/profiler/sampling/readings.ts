// The questions that a sampler and a snapshot put to a device.

import {
  API,
  CACHED_OOM_SCORE,
  commands,
  firstErrorLine,
  isBefore,
  type Meminfo,
  type ProcessReading,
  type ProcReading,
  parseBootTime,
  parseMeminfos,
  parseOomScore,
  parseProcReading,
  parseRefreshHz,
  parseRenderRateHz,
} from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { type Memory, sumOf } from '../profile.ts'
import type { AppProcess } from './app-processes.ts'

export type LiveProcess = AppProcess & { stat: ProcessReading }

/** `cat` fails for a thread that has just ended, and goes on with the rest. */
export async function readProc(
  device: Device,
  processes: readonly AppProcess[],
  signal: AbortSignal,
): Promise<{ reading: ProcReading; live: LiveProcess[]; bootTime: number | null }> {
  const { stdout, stderr } = await device
    .requireTransport()
    .run(commands.readProc(processes.map(({ pid }) => pid)), signal)
  const reading = parseProcReading(stdout)
  if (!reading || stderr.includes('Permission denied')) {
    throw new DroidDeckError(
      'APP_FAILED',
      messages.procUnreadable({ reason: firstErrorLine(stderr) || messages.noUptime() }),
    )
  }
  const live = processes.flatMap((process) =>
    reading.processes.filter(({ id }) => id === process.pid).map((stat) => ({ ...process, stat })),
  )
  return { reading, live, bootTime: parseBootTime(stdout) }
}

/** A dump has every Android user's copy of the app. If it has none of these pids, the app has just restarted. */
export function ofProcesses<Part extends { pid: number | null }>(parts: Part[], own: readonly AppProcess[]): Part[] {
  const matching = parts.filter((part) => own.some(({ pid }) => pid === part.pid))
  return matching.length > 0 ? matching : parts
}

export function readMeminfos(
  device: Device,
  name: string,
  processes: readonly AppProcess[],
  signal: AbortSignal,
): Promise<Meminfo[]> {
  const parse = (dump: string): Meminfo[] | null => {
    const found = ofProcesses(parseMeminfos(dump), processes)
    return found.length > 0 ? found : null
  }
  return device.read(commands.packageMeminfo(name), parse, signal)
}

export function memoryOf(parts: readonly Meminfo[]): Memory {
  return {
    pssKb: sumOf(parts.map(({ totalPssKb }) => totalPssKb)) ?? 0,
    javaHeapKb: sumOf(parts.map(({ javaHeapKb }) => javaHeapKb)),
    nativeHeapKb: sumOf(parts.map(({ nativeHeapKb }) => nativeHeapKb)),
    graphicsKb: sumOf(parts.map(({ graphicsKb }) => graphicsKb)),
  }
}

/** The names to ask gfxinfo about. A process that has no render thread has drawn nothing that it counts. */
export function drawingProcesses(live: readonly LiveProcess[]): string[] {
  const drawing = live.filter(({ stat }) => stat.threads.some(({ name }) => name === 'RenderThread'))
  return [...new Set((drawing.length > 0 ? drawing : live.slice(0, 1)).map(({ name }) => name))]
}

/** Frames can be counted without it. From Android 15 a panel's sync signal may be faster than any frame can be. */
export function readRefreshHz(device: Device, signal: AbortSignal): Promise<number | null> {
  const reading = isBefore(API.android15, device.sdk)
    ? device.read(commands.vsyncPeriod, parseRefreshHz, signal)
    : device.read(commands.displays, parseRenderRateHz, signal)
  return reading.catch(() => null)
}

/** Whether Android may have frozen it, as it does with cached apps from 11. If the score cannot be read, it is taken to run. */
export async function mayBeFrozen(device: Device, pid: number, signal: AbortSignal): Promise<boolean> {
  if (isBefore(API.android11, device.sdk)) return false
  const score = await device.read(commands.oomScore(pid), parseOomScore, signal).catch(() => null)
  return score !== null && score >= CACHED_OOM_SCORE
}
