import { compareRunning, diffText, isJudged, takeSnapshot } from '../profiler/service.ts'
import type { Check } from './check.ts'
import type { Sections } from './report.ts'

export async function perf(check: Check): Promise<Sections['perf']> {
  const { services, device, thresholdPercent, signal, issue, skip } = check
  const { profiler } = services
  const snapshot = await takeSnapshot(device, { package: check.package ?? '' }, undefined, signal)
  for (const problem of snapshot.problems) issue(problem.split(' ')[0] ?? '', problem)
  const alone = { snapshot, baseline: null, comparison: null, memoryTrend: profiler.trendOf(device, snapshot) }
  const baseline = thresholdPercent === null ? null : await profiler.baselines.latestFor(device, snapshot.package)
  if (!baseline || thresholdPercent === null) {
    const why =
      thresholdPercent === null ? 'compareToLast is false' : `${snapshot.package} has no baseline on this device`
    skip(`Comparison: ${why}.`)
    return alone
  }
  const { current, ...comparison } = await compareRunning(device, baseline, snapshot, thresholdPercent, signal)
  const { id, label, createdAt } = baseline
  for (const diff of comparison.diffs.filter(({ verdict }) => verdict === 'regression'))
    issue(diff.field, `${snapshot.package} is worse than its baseline "${label}": ${diffText(diff)}`)
  if (!isJudged(comparison))
    issue('not-judged', `Nothing could be compared with the baseline "${label}". Save a new one.`)
  else if (
    comparison.diffs.some(({ field, verdict }) => field === 'gfxinfo.jankyPercent' && verdict === 'too-few-frames')
  )
    skip('Frame comparison: too few frames were drawn.')
  return { ...alone, snapshot: current, baseline: { id, label, createdAt }, comparison }
}
