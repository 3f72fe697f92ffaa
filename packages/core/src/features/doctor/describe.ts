// A device's report in words, for a terminal.
import { showControls } from '@droiddeck/android'
import { counted } from '../../kernel/text-form.ts'
import { FEATURES } from './checked-features.ts'
import type { Cause, CommandResult, DeviceReport, FeatureResult, Verdict } from './report.ts'

const LABELS: Record<Verdict, string> = {
  fails: 'FAILS',
  works: 'works',
  'not-on-this-release': 'not on this release',
  'not-checked': 'not checked',
}
const LABEL_WIDTH = Math.max(...Object.values(LABELS).map((label) => label.length)) + 2

const CAUSES: Record<Cause, (result: CommandResult) => string> = {
  'no-answer': () => 'gave no answer in time',
  'too-much-output': () => 'printed more than DroidDeck reads',
  'no-program': () => 'needs a program that the device lacks',
  'no-service': () => 'needs a service that the device lacks',
  denied: () => 'was denied permission',
  'exit-code': ({ exitCode }) => `exited with ${exitCode}`,
  'not-understood': ({ missing = [] }) => `gave an answer in which DroidDeck did not find: ${missing.join(', ')}`,
}

function featureLines({ feature, verdict }: FeatureResult, all: readonly CommandResult[]): string[] {
  const { title, loss } = FEATURES[feature]
  const own = all.filter((result) => result.feature === feature)
  const heading = LABELS[verdict].padEnd(LABEL_WIDTH) + title
  if (verdict === 'not-checked') {
    const reasons = new Set(own.flatMap(({ reason }) => reason ?? []))
    const rest = own.some((result) => result.verdict === 'works') ? ' The rest of it works.' : ''
    return [`${heading}. ${[...reasons].join(' ')}${rest}`]
  }
  if (verdict !== 'fails') return [heading]
  const causes = own.flatMap((result) => (result.cause ? `${result.command} ${CAUSES[result.cause](result)}.` : []))
  return [heading, ...[...causes, `Lost: ${loss}`].map((line) => `${' '.repeat(LABEL_WIDTH + 2)}${line}`)]
}

/** What fails comes last, next to the prompt. */
export function deviceReportText({ device, features, commands }: DeviceReport): string {
  const having = (verdict: Verdict): FeatureResult[] => features.filter((feature) => feature.verdict === verdict)
  const ordered = (['works', 'not-on-this-release', 'not-checked', 'fails'] as const).flatMap(having)
  const make = [device.maker, device.model].filter(Boolean).join(' ') || 'An unknown model'
  return [
    showControls(`${make}, Android ${device.release ?? 'unknown'} (API ${device.sdk ?? 'unknown'})`),
    '',
    ...ordered.flatMap((feature) => featureLines(feature, commands)),
    '',
    `Of ${counted(features.length, 'feature')}: ${having('works').length} working, ${having('fails').length} failing, ${having('not-checked').length} not checked.`,
  ].join('\n')
}
