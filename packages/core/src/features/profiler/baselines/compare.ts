import { versionText } from '../../apps/index.ts'
import { percentOf } from '../analysis/frame-times.ts'
import { rounded } from '../profile.ts'
import { lacksMainProcess, type Snapshot } from '../snapshot.ts'
import { type Baseline, valueAt } from './file.ts'

/** A change within this share of the baseline is noise, whatever its size. */
const NOISE_PERCENT = 5
/** An app's memory and frames depend on how long it has run, most of all in its first seconds. */
const UPTIME_APART = { ms: 5000, times: 1.5 }

interface Rule {
  /** A smaller change is noise. Unset for a field that is shown and not judged. */
  floor?: number
  /** A rate of fewer frames than this, on either side, says nothing. */
  minFrames?: number
}

/** For each that is judged, more is worse. Counts of frames grow with uptime, and the battery is not the app's doing. */
const RULES: Record<string, Rule> = {
  'meminfo.totalPssKb': { floor: 5120 },
  'meminfo.totalRssKb': { floor: 10_240 },
  'meminfo.javaHeapKb': { floor: 10_240 },
  'meminfo.nativeHeapKb': { floor: 5120 },
  'meminfo.graphicsKb': { floor: 10_240 },
  'cpu.percent': { floor: 25 },
  'gfxinfo.totalFrames': {},
  'gfxinfo.jankyFrames': {},
  'gfxinfo.jankyPercent': { floor: 2, minFrames: 100 },
  'gfxinfo.percentile50Ms': { floor: 3, minFrames: 100 },
  'gfxinfo.percentile90Ms': { floor: 4, minFrames: 100 },
  'gfxinfo.percentile95Ms': { floor: 5, minFrames: 200 },
  'gfxinfo.percentile99Ms': { floor: 8, minFrames: 1000 },
  'gfxinfo.missedVsync': {},
  'gfxinfo.missedVsyncPercent': { floor: 2, minFrames: 100 },
  'surface.fps': {},
  'surface.percentile50Ms': { floor: 3, minFrames: 100 },
  'surface.percentile90Ms': { floor: 4, minFrames: 100 },
  'battery.levelPercent': {},
  'battery.temperatureC': {},
}

const HEADLINES = {
  Memory: 'meminfo.totalPssKb',
  CPU: 'cpu.percent',
  Frames: 'gfxinfo.jankyPercent',
  SurfaceView: 'surface.percentile50Ms',
}

export interface Diff {
  field: string
  from: number
  to: number
  delta: number
  /** null for a change from 0. */
  deltaPercent: number | null
  /** A smaller change is noise. null for a field that is not judged. */
  floor: number | null
  /** `regression` is worse by the threshold or more. */
  verdict: 'regression' | 'worse' | 'same' | 'better' | 'not-judged' | 'too-few-frames'
}

export interface Comparison {
  diffs: Diff[]
  /** Their fields. */
  regressions: string[]
  /** What was measured now and could not be judged, and why. */
  unjudged: string[]
  /** How the two differ in what was measured, or where. */
  notes: string[]
}

function numberAt(snapshot: unknown, field: string): number | null {
  if (field === 'gfxinfo.missedVsyncPercent') {
    const missed = numberAt(snapshot, 'gfxinfo.missedVsync')
    return missed === null ? null : percentOf(missed, numberAt(snapshot, 'gfxinfo.totalFrames') ?? 0)
  }
  const value = valueAt(snapshot, field)
  return typeof value === 'number' ? value : null
}

const metricOf = (field: string): string => field.split('.')[0] ?? ''

function frameCountOf(snapshot: unknown, field: string): number {
  return numberAt(snapshot, `${metricOf(field)}.totalFrames`) ?? 0
}

function judge(from: number, to: number, rule: Rule, frames: number, thresholdPercent: number): Diff['verdict'] {
  if (rule.floor === undefined) return 'not-judged'
  if (frames < (rule.minFrames ?? 0)) return 'too-few-frames'
  const share = (percent: number): number => (from * percent) / 100
  if (Math.abs(to - from) < Math.max(rule.floor, share(Math.min(NOISE_PERCENT, thresholdPercent)))) return 'same'
  return to < from ? 'better' : to - from >= share(thresholdPercent) ? 'regression' : 'worse'
}

function namesOf(snapshot: unknown): string | null {
  const processes = valueAt(snapshot, 'processes')
  return Array.isArray(processes)
    ? processes
        .map((process) => Object(process).name)
        .sort()
        .join(', ')
    : null
}

function notesOn({ snapshot, device, package: name }: Baseline, current: Snapshot): string[] {
  const differs = (what: string, before: unknown, now: unknown): string[] =>
    (before ?? null) !== null && now !== null && before !== now ? [`${what} differs: ${before} then, ${now} now.`] : []
  const at = (what: string, path: string): string[] => differs(what, valueAt(snapshot, path), valueAt(current, path))
  const app = valueAt(snapshot, 'app') as Snapshot['app'] | undefined
  const ranThen = app?.runningMs ?? null
  const ranNow = current.app.runningMs
  const shorter = Math.min(ranThen ?? 0, ranNow ?? 0)
  const longer = Math.max(ranThen ?? 0, ranNow ?? 0)
  const span = (ms: number): string => (ms < 60_000 ? `${Math.round(ms / 1000)} s` : `${rounded(ms / 60_000)} min`)
  return [
    ...differs('The package', name, current.package),
    ...(app
      ? differs('The app version', String(versionText(app)), String(versionText(current.app)))
      : ['The baseline does not say which app version it measured.']),
    ...(device === 'default'
      ? ['The baseline does not say which device it was taken on.']
      : differs('The device', device, current.device.serial)),
    ...differs('The list of processes', namesOf(snapshot), namesOf(current)),
    ...at('The hardware', 'device.hardwareId'),
    ...at('The device model', 'device.model'),
    ...at('The Android build', 'device.fingerprint'),
    ...at('The Android user', 'user'),
    ...at('The refresh rate', 'gfxinfo.refreshHz'),
    ...(ranThen !== null &&
    ranNow !== null &&
    longer - shorter >= UPTIME_APART.ms &&
    longer >= UPTIME_APART.times * shorter
      ? differs('The time since the app started', span(ranThen), span(ranNow))
      : []),
  ]
}

/** null if the field was judged, or if there was nothing to judge. */
function whyUnjudged(field: string, diffs: readonly Diff[], baseline: Baseline, snapshot: Snapshot): string | null {
  const metric = metricOf(field)
  const verdict = diffs.find((diff) => diff.field === field)?.verdict
  if (!valueAt(snapshot, metric) || (verdict && verdict !== 'too-few-frames')) return null
  // An app that draws into a SurfaceView draws next to nothing else.
  if (metric === 'gfxinfo' && snapshot.surface) return null
  if (valueAt(snapshot, `${metric}.isMeasurable`) === false) return 'not measurable'
  return numberAt(baseline.snapshot, `${metric}.totalFrames`) === null ? 'not in the baseline' : 'too few were drawn'
}

export function compare(baseline: Baseline, snapshot: Snapshot, thresholdPercent: number): Comparison {
  // dsh-adb measures the main process alone, and has it collect its garbage first.
  const isByDshAdb = Boolean(baseline.snapshot.meminfo) && !valueAt(baseline.snapshot, 'meminfo.processes')
  const main = snapshot.meminfo?.processes.find(({ name }) => name === snapshot.package)
  const current = isByDshAdb && main ? { ...snapshot, meminfo: main } : snapshot
  const isAnotherApp = lacksMainProcess(snapshot) && !namesOf(baseline.snapshot)?.startsWith(`${snapshot.package}:`)
  const diffs = Object.entries(RULES).flatMap(([field, usual]): Diff[] => {
    const rule = isAnotherApp || (isByDshAdb && field === 'meminfo.javaHeapKb') ? {} : usual
    const from = numberAt(baseline.snapshot, field)
    const to = numberAt(current, field)
    if (from === null || to === null) return []
    const frames = Math.min(...[baseline.snapshot, current].map((one) => frameCountOf(one, field)))
    const delta = Number((to - from).toFixed(2))
    const verdict = judge(from, to, rule, frames, thresholdPercent)
    return [
      {
        field,
        from,
        to,
        delta,
        deltaPercent: delta === 0 ? 0 : percentOf(delta, Math.abs(from)),
        floor: rule.floor ?? null,
        verdict,
      },
    ]
  })
  const method =
    "dsh-adb's baselines have the main process alone, after a forced garbage collection, so the Java heap is not judged."
  return {
    diffs,
    regressions: diffs.filter(({ verdict }) => verdict === 'regression').map(({ field }) => field),
    unjudged: isAnotherApp
      ? [`All: the main process of ${snapshot.package} is not running.`]
      : Object.entries(HEADLINES).flatMap(([what, field]) => {
          const reason = whyUnjudged(field, diffs, baseline, snapshot)
          return reason === null ? [] : `${what}: ${reason}.`
        }),
    notes: [...notesOn(baseline, snapshot), ...(isByDshAdb && snapshot.meminfo ? [method] : [])],
  }
}

/** Whether anything could be judged, without which "no regression" would mean nothing. */
export function isJudged({ diffs }: Comparison): boolean {
  return diffs.some(({ verdict }) => verdict !== 'not-judged' && verdict !== 'too-few-frames')
}
