import {
  compare,
  compareRunning,
  type Diff,
  diffText,
  isJudged,
  lacksMainProcess,
  type Snapshot,
  takeSnapshot,
  trendText,
} from '../profiler/index.ts'
import type { Check } from './check.ts'
import type { Sections } from './report.ts'

/** Any app grows for a while after it starts. */
const LEAK_MS = 4 * 60_000

/** Beside a night's good frames, an hour of bad ones hardly moves the share since the app started. */
function sinceLastPatrol({ last, mark }: Check, snapshot: Snapshot): Snapshot | null {
  const [{ gfxinfo }, before, pid] = [snapshot, last?.frames, snapshot.processes[0]?.pid ?? 0]
  if (!gfxinfo) return null
  mark.frames = {
    pid,
    totalFrames: gfxinfo.totalFrames,
    jankyFrames: gfxinfo.jankyFrames,
    missedVsync: gfxinfo.missedVsync,
  }
  if (before?.pid !== pid) return null
  const [totalFrames, jankyFrames, missedVsync] = [
    gfxinfo.totalFrames - before.totalFrames,
    gfxinfo.jankyFrames - before.jankyFrames,
    gfxinfo.missedVsync - before.missedVsync,
  ]
  // Otherwise the counters have been reset meanwhile.
  if (totalFrames <= 0 || jankyFrames < 0 || jankyFrames > totalFrames) return null
  const jankyPercent = Number(((100 * jankyFrames) / totalFrames).toFixed(2))
  return {
    ...snapshot,
    meminfo: null,
    cpu: null,
    gfxinfo: { ...gfxinfo, totalFrames, jankyFrames, jankyPercent, missedVsync },
  }
}

export async function perf(check: Check): Promise<Sections['perf']> {
  const { services, device, thresholdPercent, signal, issue, skip } = check
  const snapshot = await takeSnapshot(device, { package: check.package ?? '' }, undefined, signal)
  const [name, memoryTrend, recent] = [
    snapshot.package,
    services.profiler.trendOf(device, snapshot),
    sinceLastPatrol(check, snapshot),
  ]
  const alone = { snapshot, baseline: null, comparison: null, memoryTrend }
  for (const problem of snapshot.problems) issue(problem.split(' ')[0] ?? '', problem)
  if (memoryTrend?.steadyGrowth && memoryTrend.spanMs >= LEAK_MS) issue('growth', `${name}: ${trendText(memoryTrend)}`)
  if (lacksMainProcess(snapshot)) {
    issue('main', `The main process of ${name} is not running, only ${snapshot.processes[0]?.name}.`)
    return alone
  }
  const baseline = await services.profiler.baselines.latestFor(device, name)
  if (!baseline || thresholdPercent === null) {
    skip(`Comparison: ${name} has no baseline on this device.`)
    return alone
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
  else issue('not-judged', `Nothing could be compared with the baseline "${label}". Save a new one.`)
  return { ...alone, snapshot: current, baseline: { id, label, createdAt }, comparison, sinceLastPatrol: lately }
}
