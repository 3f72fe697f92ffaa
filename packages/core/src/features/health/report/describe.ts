// A report in words, for an agent and for a conversation.
import { fenced, showInvisible } from '@droiddeck/android'
import { clip, counted, fittingLines, TEXT_LIMIT } from '../../../kernel/text-form.ts'
import { trendText } from '../../profiler/index.ts'
import type { Delta } from './changes.ts'
import { kilobytes } from './kilobytes.ts'
import type { HealthReport, SavedReport } from './report.ts'

const LISTED = 5

export function factLines({
  device,
  processes,
  crash,
  logcat,
  storage,
  battery,
  dialog,
  reboots,
  perf,
}: HealthReport): string[] {
  const largest = processes?.largest.slice(0, LISTED).map(({ name, rssKb }) => `${name} ${kilobytes(rssKb)}`)
  const tags = logcat?.byTag
    .slice(0, LISTED)
    .map(({ tag, count, example }) => `  ${tag} ×${count}: ${clip(example, 120)}`)
  return [
    device &&
      `Device: ${device.model}, Android ${device.androidVersion}, up for ${Math.round(device.uptimeMs / 60_000)} min.`,
    crash &&
      `Crashes: ${crash.count}.${crash.bootMarkers ? ` ${counted(crash.bootMarkers, 'boot marker')} in the crash buffer, which are no crashes.` : ''}`,
    crash?.exitTotal && `Kills for low memory: ${crash.exitTotal}.`,
    reboots?.[0] &&
      `Reboots: ${reboots.map(({ time, reason }) => `${time ?? 'time unknown'} (${reason ?? 'no reason given'})`).join(', ')}.`,
    storage && `Storage: ${storage.usePercent}% used, ${kilobytes(storage.availableKb)} left.`,
    battery?.present && `Battery: ${battery.levelPercent}%, ${battery.status}, ${battery.temperatureC} °C.`,
    dialog?.focus && `In front: ${dialog.focus}`,
    perf &&
      `${perf.snapshot.package}: PSS ${kilobytes(perf.snapshot.meminfo?.totalPssKb ?? null)}${perf.baseline ? `, compared with ${perf.baseline.id}` : ''}.`,
    perf?.memoryTrend?.steadyGrowth && String(trendText(perf.memoryTrend)),
    ...(perf?.comparison?.notes.map(String) ?? []),
    largest && `Largest processes by RSS: ${largest.join(', ')}.`,
    logcat && `Warnings and errors: ${logcat.total}${logcat.gaps[0] ? ', in a log that has gaps' : ''}.`,
    ...(tags ?? []),
  ].filter((line) => typeof line === 'string')
}

/** The new issues are marked in the list of issues. */
function deltaLines(delta: Delta | null, verdict: string): string[] {
  if (!delta) return ['There is no previous patrol to compare with.']
  const { previous, newIssues, goneIssues, worsened, facts, newTags } = delta
  return [
    `Since the patrol at ${previous.time}: ${previous.verdict} → ${verdict}, ${counted(newIssues.length, 'new issue')}, ${goneIssues.length} gone.`,
    ...goneIssues.map((issue) => `  Gone: ${issue}`),
    ...worsened.map(({ field, from, to }) => `  Worse still: ${field} ${from} → ${to}`),
    ...facts.map(({ fact, from, to }) => `  ${fact}: ${from} → ${to}`),
    ...(newTags[0] ? [`  New among the top tags: ${newTags.join(', ')}`] : []),
  ]
}

export function reportText(report: SavedReport & { delta?: Delta | null }): string {
  const { kind, verdict, serial, since, issues, skipped, savedTo, delta } = report
  const tidy = (line: string): string => clip(line.replace(/\S.*/s, showInvisible), 600)
  const head = `${verdict}: ${counted(issues.length, 'issue')} in the ${kind} of ${serial ?? 'no device'}${since ? `, which covers the time since ${since}` : ''}.`
  const facts = fittingLines([...skipped.map((line) => `Skipped. ${line}`), ...factLines(report)].map(tidy), 3000)
  const changes = delta === undefined ? [] : fittingLines(deltaLines(delta, verdict).map(tidy), 1500)
  // `newIssues` holds the very messages that `issues` does.
  const shown = fittingLines(
    issues.map((issue) => tidy(`- ${delta?.newIssues.includes(issue) ? 'New: ' : ''}${issue}`)),
    TEXT_LIMIT - facts.join().length - changes.join().length - savedTo.length - 800,
  )
  const more =
    shown.length < issues.length
      ? `${counted(issues.length - shown.length, 'more issue is', 'more issues are')} left out. `
      : ''
  return [tidy(head), ...shown, ...changes, ...facts, `${more}The whole report is in ${savedTo}`].join('\n')
}

/** All that came from the device is inside the fence. */
export function reportMarkdown(report: SavedReport): string {
  return `## Device health at ${report.time}\n\n${fenced(reportText(report))}`
}
