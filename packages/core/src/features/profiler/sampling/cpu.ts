import { type ProcReading, type TaskStat, TICK_MS } from '@droiddeck/android'
import { type CpuUse, packThreads, rounded, sumOf } from '../profile.ts'

const ticksOf = ({ userTicks, systemTicks }: TaskStat): number => userTicks + systemTicks

export const isSameTask = (a: TaskStat, b: TaskStat): boolean => a.id === b.id && a.startTicks === b.startTicks

function devicePercentOf({ cpu: before }: ProcReading, { cpu: after }: ProcReading): number | null {
  // A core that goes offline takes its idle time with it.
  if (!before || !after || before.cores !== after.cores) return null
  const total = after.totalTicks - before.totalTicks
  const idle = after.idleTicks - before.idleTicks
  return total > 0 && idle >= 0 && idle <= total ? rounded(100 * (1 - idle / total)) : null
}

/** null if a process was running at the first reading and is missing from it, since its share is then unknown. */
export function cpuBetween(before: ProcReading, after: ProcReading): CpuUse | null {
  const spanMs = after.uptimeMs - before.uptimeMs
  const spentBy = (task: TaskStat, earlier: ReadonlyMap<number, TaskStat>): number | null => {
    const same = earlier.get(task.id)
    if (same && isSameTask(same, task)) return (ticksOf(task) - ticksOf(same)) * TICK_MS
    return task.startTicks * TICK_MS >= before.uptimeMs - TICK_MS ? ticksOf(task) * TICK_MS : null
  }
  const processes = new Map(before.processes.map((process) => [process.id, process]))
  const threads = new Map(before.processes.flatMap((process) => process.threads).map((thread) => [thread.id, thread]))
  // A process's own count has the threads that have ended, too.
  const cpuMs = sumOf(after.processes.map((process) => spentBy(process, processes)))
  if (cpuMs === null || spanMs <= 0) return null
  return {
    spanMs,
    percent: rounded((100 * cpuMs) / spanMs),
    devicePercent: devicePercentOf(before, after),
    ...packThreads(
      after.processes
        .flatMap((process) => process.threads)
        .map((thread) => ({ tid: thread.id, name: thread.name, cpuMs: spentBy(thread, threads) ?? 0 }))
        .filter((thread) => thread.cpuMs > 0),
    ),
  }
}
