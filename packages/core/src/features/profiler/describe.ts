// Measurements in words, for an agent.

import { formatBytes, showInvisible } from '@droiddeck/android'
import type { Message, Text } from '@droiddeck/messages'
import { clip, counted } from '../../kernel/text-form.ts'
import { versionText } from '../apps/index.ts'
import type { FrameTimes } from './analysis/frame-times.ts'
import type { BusyThread, Statistics, SurfaceStatistics } from './analysis/statistics.ts'
import type { MemoryTrend } from './analysis/trend.ts'
import { type Compared, type Diff, isJudged } from './baselines/compare.ts'
import type { Baseline } from './baselines/file.ts'
import { messages } from './messages.ts'
import { rounded } from './profile.ts'
import type { RecordingSummary, StartedRecording } from './recordings/summary.ts'
import { lacksMainProcess, type Snapshot } from './snapshot.ts'

const MAX_MARKERS = 12

const size = (kb: number | null): string =>
  kb === null ? 'unknown' : kb < 1024 ? formatBytes(kb * 1024) : `${rounded(kb / 1024)} MB`
const seconds = (ms: number): string => (ms < 600_000 ? `${rounded(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`)
const asText = (lines: readonly (Text | null | undefined | false)[]): string =>
  lines.flatMap((line) => (line ? showInvisible(clip(String(line), 500)) : [])).join('\n')

const threadsText = (threads: readonly BusyThread[]): string =>
  threads[0]
    ? ` Busiest threads: ${threads
        .slice(0, 5)
        .map(({ name, percent }) => `${name} ${percent}%`)
        .join(', ')}.`
    : ''

type Timing = Omit<FrameTimes, 'totalFrames' | 'jankyFrames' | 'jankyPercent'> & {
  refreshHz: number | null
  slowPercent: number | null
}

function timingText(frames: Timing): string {
  const { refreshHz, slowPercent } = frames
  const ranks = ([50, 90, 99] as const).map((rank) => `p${rank} ${frames[`percentile${rank}Ms`] ?? '?'} ms`)
  const slow =
    refreshHz === null || slowPercent === null
      ? ''
      : ` ${slowPercent}% took longer than one refresh (${rounded(1000 / refreshHz)} ms at ${refreshHz} Hz).`
  return `${ranks.join(', ')}.${slow}`
}

function framesText(frames: FrameTimes & Timing, surface: SurfaceStatistics | null): string {
  const { totalFrames, jankyPercent } = frames
  if (totalFrames === 0) return surface ? 'none of its ordinary views.' : 'no frames.'
  return `${totalFrames}, ${jankyPercent}% janky by Android's count; ${timingText(frames)}`
}

function surfaceText(surface: SurfaceStatistics): string {
  const { totalFrames, isPartial, fps } = surface
  if (totalFrames === null) return 'not measurable, since SurfaceFlinger tells nothing of it.'
  if (totalFrames === 0) return isPartial ? 'not measurable for part of the time, and idle for the rest.' : 'no frames.'
  const count = `${isPartial ? 'at least ' : ''}${counted(totalFrames, 'frame')}`
  return `${count}, ${fps} a second while it drew; between frames, ${timingText(surface)}`
}

export function trendText({ steadyGrowth, slopeKbPerMinute, spanMs }: MemoryTrend): Message {
  return steadyGrowth
    ? messages.memoryGrew({ size: size(slopeKbPerMinute), span: seconds(spanMs) })
    : messages.memoryDidNotGrow({ span: seconds(spanMs) })
}

export function statisticsLines(statistics: Statistics): string[] {
  const { cpuPercent: cpu, rssKb: rss, pssKb: pss, memoryTrend, frames, surface, temperatureC: heat } = statistics
  return [
    memoryTrend && String(trendText(memoryTrend)),
    cpu && `CPU: ${cpu.average}% of one core on average, ${cpu.max}% at most.${threadsText(statistics.threads)}`,
    rss && `RSS: from ${size(rss.first)} to ${size(rss.last)}, ${size(rss.max)} at most.`,
    pss && `PSS: from ${size(pss.first)} to ${size(pss.last)}.`,
    frames
      ? `Frames: ${framesText(frames, surface)}${frames.fps ? ` ${frames.fps} a second while it drew.` : ''}`
      : 'Frames were not measured.',
    surface && `SurfaceView: ${surfaceText(surface)}`,
    heat && `Battery: ${statistics.batteryPercent?.last ?? '?'}%, ${heat.max} °C at most.`,
  ].filter((line) => line !== null)
}

export function startedText({ id, serial, maxDurationMs, ...started }: StartedRecording): string {
  return asText([
    `Recording ${started.package} on ${serial}, as ${id}.`,
    `Get the summary with operation stop and this id. It ends by itself after ${seconds(maxDurationMs)}.`,
  ])
}

export function recordingText(recording: RecordingSummary): string {
  const { id, durationMs, summary, markers, problems } = recording
  const missingMs = durationMs - summary.sampledMs
  const shown = markers
    .toSorted((a, b) => Number(b.kind === 'crash') - Number(a.kind === 'crash'))
    .slice(0, MAX_MARKERS)
  return asText([
    `Recording ${id}: ${seconds(durationMs)} of ${recording.package} ${versionText(recording)} on ${recording.serial}.`,
    missingMs > 1500 &&
      `${seconds(missingMs)} of it have no samples: the app was not running, or the device did not answer.`,
    ...problems.slice(0, 3),
    ...statisticsLines(summary),
    ...markers
      .filter((marker) => shown.includes(marker))
      .map(
        ({ time, kind, label, crash }) =>
          `${time} ${kind}: ${clip(label, 100)}${crash ? ` (issue ${crash.issue})` : ''}`,
      ),
    markers.length > shown.length &&
      `${markers.length - shown.length} more events are left out. The Profiler tab has them all.`,
  ])
}

export function snapshotText(snapshot: Snapshot): string {
  const { app, processes, meminfo, gfxinfo, surface, battery, cpu, problems, ...rest } = snapshot
  return asText([
    app.runningMs === null
      ? `${rest.package} is not running.`
      : `${rest.package} ${versionText(app)}, user ${rest.user}: ${counted(processes.length, 'process', 'processes')}, running for ${seconds(app.runningMs)}.`,
    lacksMainProcess(snapshot) && `Its main process is not running. These are the figures of ${processes[0]?.name}.`,
    ...problems,
    meminfo &&
      `Memory: PSS ${size(meminfo.totalPssKb)} (Java heap ${size(meminfo.javaHeapKb)}, native heap ${size(meminfo.nativeHeapKb)}, graphics ${size(meminfo.graphicsKb)}), RSS ${size(meminfo.totalRssKb)}.`,
    cpu && `CPU: ${cpu.percent}% of one core.${threadsText(cpu.threads)}`,
    gfxinfo && `Frames so far: ${framesText(gfxinfo, surface)}`,
    surface && `SurfaceView, its last frames: ${surfaceText(surface)}`,
    battery &&
      (battery.levelPercent === null
        ? 'The device has no battery.'
        : `Battery: ${battery.levelPercent}%, ${battery.status}, ${battery.temperatureC ?? '?'} °C.`),
  ])
}

export function baselineLine({ id, label, package: name, device, createdAt, tags }: Baseline): string {
  return clip(
    showInvisible(`${id} "${label}" of ${name} on ${device}, ${createdAt}${tags?.[0] ? ` [${tags.join(', ')}]` : ''}`),
    500,
  )
}

export function diffText({ field, from, to, deltaPercent }: Diff): string {
  const shown = (value: number): string => (field.endsWith('Kb') ? size(value) : String(value))
  return `${field.replace(/Kb$/, '')} ${shown(from)} → ${shown(to)}${deltaPercent ? ` (${deltaPercent > 0 ? '+' : ''}${deltaPercent}%)` : ''}`
}

export function comparisonText(compared: Compared): string {
  const { baseline, current, diffs, regressions, notes, memoryTrend } = compared
  const having = (verdict: Diff['verdict']): Diff[] => diffs.filter((diff) => diff.verdict === verdict)
  const fields = (heading: string, some: Diff[]): string | undefined =>
    some[0] && `${heading}: ${some.map(({ field }) => field).join(', ')}.`
  const conclusion = isJudged(compared)
    ? regressions[0]
      ? counted(regressions.length, 'regression')
      : `No regression${current.problems[0] ? ' in what could be read' : ''}`
    : 'Nothing could be judged'
  return asText([
    `${conclusion} against ${baselineLine(baseline)}.`,
    ...current.problems,
    ...(['regression', 'worse', 'better'] as const).flatMap((verdict) =>
      having(verdict).map((diff) => `${verdict}: ${diffText(diff)}`),
    ),
    memoryTrend?.steadyGrowth && trendText(memoryTrend),
    ...compared.unjudged.map((line) => `Not judged. ${line}`),
    ...notes,
    fields('Within the noise', having('same')),
  ])
}
