// /proc and the dumps that tell how the device is doing, in the words of Android 14.
import { TICK_MS } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'
import type { DemoProcess } from '../device/script.ts'
import { lines, type Program } from './program.ts'

const CORES = 8
const DATA_KB = 115_000_000

function statLine(id: number, name: string, cpuMs: number, sinceBootMs: number): string {
  const ticks = (ms: number): number => Math.floor(ms / TICK_MS)
  return `${id} (${name}) S 1 1 0 0 -1 0 0 0 0 0 ${ticks(cpuMs)} 0 0 0 20 0 1 0 ${ticks(sinceBootMs)} 0 0 0`
}

function processFile(device: SimulatedDevice, process: DemoProcess, file: string): string[] | null {
  const { cpuMs, load, startedAt } = device.vitals.usageOf(process)
  const [threads, start] = [
    Object.entries({ [Object.keys(load.threads)[0] ?? '']: 0, ...cpuMs }),
    startedAt - device.vitals.bootedAt,
  ]
  const name = process.name.slice(-15)
  if (file === 'status') return [`Name:\t${name}`, `Pid:\t${process.pid}`, `VmRSS:\t${load.rssKb} kB`]
  if (file === 'stat')
    return [
      statLine(
        process.pid,
        name,
        threads.reduce((sum, [, ms]) => sum + ms, 0),
        start,
      ),
    ]
  return file === 'task/*/stat'
    ? threads.map(([thread, ms], index) => statLine(process.pid + index, thread, ms, start))
    : null
}

/** null for a path that /proc does not have. */
export function procFile(device: SimulatedDevice, path: string): string | null {
  const { vitals, processes } = device
  const uptimeMs = Date.now() - vitals.bootedAt
  if (path === '/proc/sys/kernel/random/boot_id') return lines([device.bootId])
  if (path === '/proc/uptime') return lines([`${(uptimeMs / 1000).toFixed(2)} 0.00`])
  if (path === '/proc/meminfo') return lines(['MemTotal:        7812340 kB', 'MemAvailable:    3120400 kB'])
  if (path === '/proc/stat') {
    const busy = Math.floor((0.6 * uptimeMs) / TICK_MS)
    const cores = Array.from({ length: CORES }, (_, core) => `cpu${core} 0 0 0 0 0 0 0 0 0 0`)
    return lines([`cpu  ${busy} 0 0 ${Math.floor((CORES * uptimeMs) / TICK_MS) - busy} 0 0 0 0 0 0`, ...cores])
  }
  const [, pid, file = ''] = /^\/proc\/(\d+)\/(.*)/.exec(path) ?? []
  const process = processes.find((one) => one.pid === Number(pid))
  const rows = process && processFile(device, process, file)
  return rows ? lines(rows) : null
}

/** As ActivityManager picks them, or its refusal. */
function forProcesses(dump: (process: DemoProcess, device: SimulatedDevice, args: string[]) => string[]): Program {
  return (args, { device }) => {
    const wanted = args.find((arg) => !arg.startsWith('-'))
    const found = device.processes.filter(
      ({ name }) => (args.includes('--package') ? name.split(':')[0] : name) === wanted,
    )
    return lines(
      found.length > 0 ? found.flatMap((process) => dump(process, device, args)) : [`No process found for: ${wanted}`],
    )
  }
}

const meminfo = forProcesses((process, { vitals }) => {
  const { rssKb } = vitals.usageOf(process).load
  const pssKb = Math.round(Math.max(0.5 * rssKb, rssKb - 60_000))
  return [
    `** MEMINFO in pid ${process.pid} [${process.name}] **`,
    ' App Summary',
    `           Java Heap:    ${Math.round(0.2 * pssKb)}`,
    `         Native Heap:    ${Math.round(0.4 * pssKb)}`,
    `            Graphics:    ${Math.round(0.12 * pssKb)}`,
    `           TOTAL PSS:    ${pssKb}            TOTAL RSS:   ${rssKb}`,
  ]
})

const gfxinfo = forProcesses((process, { vitals }, args) => {
  const usage = vitals.usageOf(process)
  const [buckets, total] = [[...usage.histogram].sort(([a], [b]) => a - b), Math.floor(usage.frames)]
  const percentile = (rank: number): string => {
    const upTo = (limit: number): number => buckets.reduce((sum, [ms, count]) => sum + (ms <= limit ? count : 0), 0)
    const [ms = 4950] = buckets.find(([limit]) => upTo(limit) > (rank * total) / 100) ?? []
    return `${rank}th percentile: ${ms}ms`
  }
  const dump = [
    `** Graphics info for pid ${process.pid} [${process.name}] **`,
    `Stats since: ${Math.round(usage.statsSince - vitals.bootedAt)}000000ns`,
    `Total frames rendered: ${total}`,
    `Janky frames: ${usage.jankyFrames}`,
    ...[50, 90, 95, 99].map(percentile),
    `Number Missed Vsync: ${Math.floor(usage.jankyFrames / 2)}`,
    `HISTOGRAM: ${buckets.map(([ms, count]) => `${ms}ms=${count}`).join(' ')}`,
  ]
  if (args.includes('reset'))
    Object.assign(usage, { frames: 0, jankyFrames: 0, histogram: new Map(), statsSince: Date.now() })
  return dump
})

const battery: Program = (_, { device }) => {
  const { level, temperatureC, status, health } = device.vitals.battery
  const fields = {
    'USB powered': status === 2,
    status,
    health,
    present: true,
    level,
    scale: 100,
    temperature: Math.round(10 * temperatureC),
  }
  return lines([
    'Current Battery Service state:',
    ...Object.entries(fields).map(([name, value]) => `  ${name}: ${value}`),
  ])
}

export const VITAL_DUMPS: Record<string, Program> = {
  meminfo,
  gfxinfo,
  battery,
  thermalservice: (_, { device }) => `Thermal Status: ${device.vitals.thermalStatus}\n`,
  SurfaceFlinger: (_, { device }) => `${Math.floor(1e9 / device.vitals.refreshHz)}\n`,
}

export const df: Program = (_, { device: { vitals } }) => {
  const used = (DATA_KB * vitals.storagePercent) / 100
  return lines([
    'Filesystem       1K-blocks     Used Available Use% Mounted on',
    `/dev/block/dm-46 ${DATA_KB} ${used}  ${DATA_KB - used}  ${vitals.storagePercent}% /data`,
  ])
}
