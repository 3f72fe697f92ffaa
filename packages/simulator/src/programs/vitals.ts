// /proc and the dumps that tell how the device is doing.
import { API, CACHED_OOM_SCORE, isBefore, TICK_MS } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'
import type { DemoProcess } from '../device/script.ts'
import { gfxinfo, meminfo } from './app-dumps.ts'
import { lines, type Program } from './program.ts'
import { surfaceFlinger } from './surface-flinger.ts'

const CORES = 8
const DATA_KB = 115_000_000

function statLine(id: number, name: string, cpuMs: number, sinceBootMs: number): string {
  const ticks = (ms: number): number => Math.floor(ms / TICK_MS)
  return `${id} (${name}) S 1 1 0 0 -1 0 0 0 0 0 ${ticks(cpuMs)} 0 0 0 20 0 1 0 ${ticks(sinceBootMs)} 0 0 0`
}

function processFile(device: SimulatedDevice, process: DemoProcess, file: string): string[] | null {
  const { cpuMs, load, startedAt } = device.vitals.usageOf(process)
  const threads = Object.entries({ [Object.keys(load.threads)[0] ?? '']: 0, ...cpuMs })
  const start = startedAt - device.vitals.bootedAt
  const name = process.name.slice(-15)
  if (file === 'oom_score_adj') return [String(load.isCached ? CACHED_OOM_SCORE : 0)]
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
    const idle = Math.floor((CORES * uptimeMs) / TICK_MS) - busy
    const bootTime = Math.floor(device.clock.at(vitals.bootedAt) / 1000)
    return lines([`cpu  ${busy} 0 0 ${idle} 0 0 0 0 0 0`, ...cores, `btime ${bootTime}`])
  }
  const [, pid, file = ''] = /^\/proc\/(\d+)\/(.*)/.exec(path) ?? []
  const process = processes.find((one) => one.pid === Number(pid))
  const rows = process && processFile(device, process, file)
  return rows ? lines(rows) : null
}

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

/** The service came with Android 10 (ThermalManagerService.java). dumpsys.cpp exits with 0 without it. */
const thermalservice: Program = async (_, { device, stderr }) => {
  if (!isBefore(API.android10, device.sdk))
    return lines(['IsStatusOverride: false', `Thermal Status: ${device.vitals.thermalStatus}`])
  await stderr("Can't find service: thermalservice\n")
  return ''
}

export const VITAL_DUMPS: Record<string, Program> = {
  meminfo,
  gfxinfo,
  battery,
  thermalservice,
  SurfaceFlinger: surfaceFlinger,
}

export const df: Program = (_, { device: { vitals } }) => {
  const used = (DATA_KB * vitals.storagePercent) / 100
  return lines([
    'Filesystem       1K-blocks     Used Available Use% Mounted on',
    `/dev/block/dm-46 ${DATA_KB} ${used}  ${DATA_KB - used}  ${vitals.storagePercent}% /data`,
  ])
}
