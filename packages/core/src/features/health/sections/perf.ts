import {
  compare,
  compareRunning,
  type Diff,
  diffText,
  isJudged,
  lacksMainProcess,
  metricOfProblem,
  type ProfilerService,
  type Snapshot,
  takeSnapshot,
  trendText,
} from '../../profiler/index.ts'
import type { Sections } from '../report/report.ts'
import type { Check } from './check.ts'
import { messages } from './messages.ts'

/** Any app grows for a while after it starts. */
const LEAK_MS = 4 * 60_000

/** Beside a night's good frames, an hour of bad ones hardly moves the share since the app started. */
function sinceLastPatrol({ last, mark }: Check, snapshot: Snapshot): Snapshot | null {
  const { gfxinfo } = snapshot
  const before = last?.frames
  const pid = snapshot.processes[0]?.pid ?? 0
  if (!gfxinfo) return null
  mark.frames = {
    pid,
    totalFrames: gfxinfo.totalFrames,
    jankyFrames: gfxinfo.jankyFrames,
    missedVsync: gfxinfo.missedVsync,
  }
  if (before?.pid !== pid) return null
  const totalFrames = gfxinfo.totalFrames - before.totalFrames
  const jankyFrames = gfxinfo.jankyFrames - before.jankyFrames
  const missedVsync = gfxinfo.missedVsync - before.missedVsync
  // Counts that do not add up mean that the counters have been reset meanwhile.
  if (totalFrames <= 0 || jankyFrames < 0 || jankyFrames > totalFrames) return null
  const jankyPercent = Number(((100 * jankyFrames) / totalFrames).toFixed(2))
  return {
    ...snapshot,
    meminfo: null,
    cpu: null,
    gfxinfo: { ...gfxinfo, totalFrames, jankyFrames, jankyPercent, missedVsync },
  }
}

export async function perf(check: Check, profiler: ProfilerService): Promise<Sections['perf']> {
  const { device, thresholdPercent, signal, issue, skip } = check
  const snapshot = await takeSnapshot(device, { package: check.package ?? '' }, undefined, signal)
  const name = snapshot.package
  const memoryTrend = profiler.trendOf(device, snapshot)
  const recent = sinceLastPatrol(check, snapshot)
  const uncompared = { snapshot, baseline: null, comparison: null, memoryTrend }
  for (const problem of snapshot.problems) issue(metricOfProblem(problem), problem)
  if (memoryTrend?.steadyGrowth && memoryTrend.spanMs >= LEAK_MS)
    issue('growth', messages.growth({ package: name, trend: trendText(memoryTrend) }))
  if (lacksMainProcess(snapshot)) {
    issue('main', messages.noMainProcess({ package: name, process: snapshot.processes[0]?.name ?? '' }))
    return uncompared
  }
  const baseline = await profiler.baselines.latestFor(device, name)
  if (!baseline || thresholdPercent === null) {
    skip(messages.noBaseline({ package: name }))
    return uncompared
  }

  const { current, ...comparison } = await compareRunning(device, baseline, snapshot, thresholdPercent, signal)
  const { id, label, createdAt } = baseline
  const report = (diffs: Diff[], when: string): void => {
    for (const diff of diffs.filter(({ verdict }) => verdict === 'regression'))
      issue(diff.field, `${name} is worse than its baseline "${label}"${when}: ${diffText(diff)}`)
  }
  report(comparison.diffs, '')
  const lately = (recent ? compare(baseline, recent, thresholdPercent).diffs : []).filter(
    ({ field, verdict }) => verdict === 'regression' && !comparison.regressions.includes(field),
  )
  report(lately, ' since the last patrol')
  if (isJudged(comparison)) for (const line of comparison.unjudged) skip(line)
  else issue('not-judged', messages.nothingCompared({ baseline: label }))
  return { ...uncompared, snapshot: current, baseline: { id, label, createdAt }, comparison, sinceLastPatrol: lately }
}
