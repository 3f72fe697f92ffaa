import type { Device } from '../../devices/index.ts'
import { measureCpu, type Snapshot } from '../snapshot.ts'
import { type Comparison, compare } from './compare.ts'
import type { Baseline } from './file.ts'

export const CONFIRM_CPU_MS = 4000

/** One busy second is no regression, so CPU that looks like one is measured again, for longer. */
export async function compareRunning(
  device: Device,
  baseline: Baseline,
  snapshot: Snapshot,
  thresholdPercent: number,
  signal: AbortSignal,
): Promise<Comparison & { current: Snapshot }> {
  const first = compare(baseline, snapshot, thresholdPercent)
  if (!first.regressions.includes('cpu.percent')) return { ...first, current: snapshot }
  const processes = snapshot.processes.map((process) => ({ ...process, uid: null }))
  const target = { package: snapshot.package }
  // If the app ends meanwhile, the first figure is all there is.
  const cpu = await measureCpu(device, target, processes, CONFIRM_CPU_MS, signal).catch(() => snapshot.cpu)
  signal.throwIfAborted()
  const current = { ...snapshot, cpu }
  return { ...compare(baseline, current, thresholdPercent), current }
}
