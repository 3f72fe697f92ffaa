// `dumpsys meminfo` and `dumpsys gfxinfo` (ActivityManagerService.java, ActivityThread.java, hwui/ProfileData.cpp).
import { setTimeout as sleep } from 'node:timers/promises'
import { API, isBefore } from '@droiddeck/android'
import type { DemoProcess } from '../device/script.ts'
import { FRAME_BUCKETS_MS, type Usage } from '../device/vitals.ts'
import { lines, type Process, type Program } from './program.ts'

const MEMINFO_MS = 150
const GFXINFO_MS = 40
/** TransferPipe.DEFAULT_TIMEOUT. */
const APP_DUMP_TIMEOUT_MS = 5000

type AppDump = (app: DemoProcess, command: Process, args: string[]) => Promise<string[]>

/** As ActivityManager picks them, or its refusal. From Android 11 it thaws every frozen app first, whatever is asked. */
function forProcesses(heading: string, dump: AppDump): Program {
  return async (args, command) => {
    const { processes, vitals, sdk } = command.device
    if (!isBefore(API.android11, sdk)) vitals.thawCount++
    const wanted = args.find((arg) => !arg.startsWith('-'))
    const found = processes.filter(({ name }) => (args.includes('--package') ? name.split(':')[0] : name) === wanted)
    if (found.length === 0) return lines([`No process found for: ${wanted}`])
    const uptimeMs = Math.round(Date.now() - vitals.bootedAt)
    const rows = [heading, `Uptime: ${uptimeMs} Realtime: ${uptimeMs}`]
    for (const app of found) rows.push('', ...(await dump(app, command, args)))
    return lines(rows)
  }
}

/** RSS is told from Android 11. */
export const meminfo = forProcesses('Applications Memory Usage (in Kilobytes):', async (app, { device, signal }) => {
  const { rssKb } = device.vitals.usageOf(app).load
  await device.spend(MEMINFO_MS, signal)
  const hasRss = !isBefore(API.android11, device.sdk)
  const pssKb = Math.round(Math.max(0.5 * rssKb, rssKb - 60_000))
  const cell = (label: string, kb: number): string => `${label.padStart(21)} ${String(Math.round(kb)).padStart(8)}`
  const row = (label: string, share: number): string =>
    cell(label, share * pssKb) + (hasRss ? ` ${cell('', share * rssKb)}` : '')
  const totals = hasRss ? [cell('TOTAL PSS:', pssKb), cell('TOTAL RSS:', rssKb)] : [cell('TOTAL:', pssKb)]
  return [
    `** MEMINFO in pid ${app.pid} [${app.name}] **`,
    ' App Summary',
    `${'Pss(KB)'.padStart(30)}${hasRss ? 'Rss(KB)'.padStart(31) : ''}`,
    row('Java Heap:', 0.2),
    row('Native Heap:', 0.4),
    row('Graphics:', 0.12),
    [...totals, cell('TOTAL SWAP PSS:', 0)].join(' '),
  ]
})

function frameSummary(usage: Usage, sdk: number, bootedAt: number): string[] {
  const total = Math.floor(usage.frames)
  const countOf = (bucket: number): number => usage.histogram.get(bucket) ?? 0
  const percentile = (rank: number): string => {
    let seen = 0
    const bucket = FRAME_BUCKETS_MS.find((ms) => {
      seen += countOf(ms)
      return seen > (rank * total) / 100
    })
    return `${rank}th percentile: ${bucket ?? FRAME_BUCKETS_MS.at(-1)}ms`
  }
  const janky = `${usage.jankyFrames} (${((100 * usage.jankyFrames) / (total || 1)).toFixed(2)}%)`
  return [
    `Stats since: ${Math.round(usage.statsSince - bootedAt)}000000ns`,
    `Total frames rendered: ${total}`,
    `Janky frames: ${janky}`,
    ...(isBefore(API.android12, sdk) ? [] : [`Janky frames (legacy): ${janky}`]),
    ...[50, 90, 95, 99].map(percentile),
    `Number Missed Vsync: ${Math.floor(usage.jankyFrames / 2)}`,
    `HISTOGRAM: ${FRAME_BUCKETS_MS.map((ms) => `${ms}ms=${countOf(ms)}`).join(' ')}`,
    ...(isBefore(API.android11, sdk) ? [] : ['50th gpu percentile: 2ms', `GPU HISTOGRAM: 1ms=0 2ms=${total}`]),
  ]
}

/** The last frame alone, with a few of the columns. The interval is there from Android 12 (hwui/FrameInfo.cpp). */
function frameRows({ frames, load }: Usage, sdk: number, refreshHz: number): string[] {
  const vsyncNs = 9e12
  const timing = { FrameInterval: Math.floor(1e9 / refreshHz), FrameStartTime: vsyncNs + 1e5 }
  const frame = {
    Flags: 0,
    IntendedVsync: vsyncNs,
    ...(isBefore(API.android12, sdk) ? {} : timing),
    FrameCompleted: vsyncNs + 1e6 * load.frameMs,
  }
  const rows = [Object.keys(frame), ...(frames >= 1 ? [Object.values(frame)] : [])]
  return ['---PROFILEDATA---', ...rows.map((cells) => `${cells.join()},`), '---PROFILEDATA---']
}

export const gfxinfo = forProcesses('Applications Graphics Acceleration Info:', async (app, command, args) => {
  const { vitals, sdk } = command.device
  const heading = `** Graphics info for pid ${app.pid} [${app.name}] **`
  await command.device.spend(GFXINFO_MS, command.signal)
  // From Android 12 the app answers on its main thread, and before that on a binder thread.
  const blockedMs = isBefore(API.android12, sdk) ? 0 : (vitals.usageOf(app).block?.until ?? 0) - Date.now()
  if (blockedMs > 0) await sleep(Math.min(blockedMs, APP_DUMP_TIMEOUT_MS), null, { signal: command.signal })
  if (blockedMs > APP_DUMP_TIMEOUT_MS)
    return [heading, `Failure while dumping the app: ProcessRecord{1f2e3d ${app.pid}:${app.name}/${app.uid}}`]
  const usage = vitals.usageOf(app)
  const dump = [
    heading,
    '',
    ...frameSummary(usage, sdk, vitals.bootedAt),
    'Profile data in ms:',
    ...(args.includes('framestats') ? frameRows(usage, sdk, vitals.refreshHz) : []),
  ]
  if (args.includes('reset'))
    Object.assign(usage, { frames: 0, jankyFrames: 0, histogram: new Map(), statsSince: Date.now() })
  return dump
})
