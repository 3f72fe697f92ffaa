// Runs a report's sections. Whatever cannot be collected is an issue.

import { withDeadline } from '@droiddeck/adb'
import { unlessAborted } from '../../kernel/async/task.ts'
import type { KernelServices } from '../../kernel/calls/context.ts'
import { toDroidDeckError } from '../../kernel/error.ts'
import { clip } from '../../kernel/text-form.ts'
import type { Device } from '../devices/index.ts'
import { CONFIRM_CPU_MS } from '../profiler/index.ts'
import type { Check } from './check.ts'
import { battery, dialog, identity, processes, reboots, storage } from './device-sections.ts'
import type { HealthServices } from './feature.ts'
import { coverage, crash, logcat } from './log-sections.ts'
import { lastMark, latestOfRound, type MarkOwner } from './marks.ts'
import { perf } from './perf-section.ts'
import {
  type Finding,
  type HealthReport,
  type PatrolMark,
  REPORT_SECTIONS,
  type SectionName,
  type Sections,
} from './report.ts'

/** How far a report, and a first patrol, look back. */
const FIRST_LOOK_MS = 24 * 3_600_000
/** A first look at a full dropbox is a thousand commands. */
const CRASH_TIMEOUT_FACTOR = 6
const PERF_EXTRA_MS = CONFIRM_CPU_MS + 1000

const READERS: { [Name in SectionName]: (check: Check) => Promise<Sections[Name]> } = {
  ...{ device: identity, processes, storage, battery, reboots, dialog },
  ...{ crash, logcat, coverage, perf },
}

export interface Wish extends Pick<Check, 'package' | 'tail' | 'thresholdPercent'> {
  kind: HealthReport['kind']
  sections: readonly SectionName[]
  /** Whose last patrol this one follows on from. null for a report. */
  owner: MarkOwner | null
}

export interface Examination {
  report: HealthReport
  deviceKey: number | null
  /** null if this must not count as the last patrol, since the next would then pass over what this one missed. */
  mark: { owner: MarkOwner; value: PatrolMark } | null
}

type Place = Pick<HealthReport, 'serial' | 'simulated'>
type Subject = Pick<Wish, 'kind' | 'sections' | 'package'>

function reportOf(wish: Subject, place: Place, parts: Partial<HealthReport> & { findings: Finding[] }): HealthReport {
  const { findings, ...rest } = parts
  return {
    ...{ version: 1, kind: wish.kind, time: new Date().toISOString(), since: null, ...place, package: wish.package },
    verdict: findings.length > 0 ? 'attention' : 'ok',
    issues: findings.map(({ message }) => message),
    ...{ skipped: [], findings, unreachable: null, ...rest },
  }
}

export function unreachable(wish: Subject, place: Place, deviceKey: number | null, cause: unknown): Examination {
  const { code, message } = toDroidDeckError(cause)
  const finding = {
    section: 'device',
    key: 'unreachable',
    message: `The device cannot be reached. ${message}`,
  } as const
  const nothing = Object.fromEntries(wish.sections.map((name) => [name, null]))
  const report = reportOf(wish, place, { ...nothing, findings: [finding], unreachable: { code, message } })
  return { report, deviceKey, mark: null }
}

export async function examine(
  services: KernelServices & HealthServices,
  device: Device,
  wish: Wish,
  signal: AbortSignal,
): Promise<Examination> {
  const { config, devices, logs, store } = services
  const limited = <Value>(milliseconds: number, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> =>
    withDeadline({ milliseconds, message: `It gave no answer in ${milliseconds} ms.`, signals: [signal] }, (own) =>
      unlessAborted(work(own), own),
    )
  const [place, deviceKey] = [{ serial: device.serial, simulated: device.simulated }, devices.historyKey(device)]
  try {
    if (deviceKey === null || !device.online) throw device.unusable()
    await limited(config.timeoutMs, (own) => device.requireTransport().syncClock(own))
  } catch (cause) {
    signal.throwIfAborted()
    return unreachable(wish, place, deviceKey, cause)
  }

  const previous = wish.owner && lastMark(store, deviceKey, wish.owner)
  const last = previous?.mark ?? null
  const elsewhere = wish.owner && !last ? latestOfRound(store, deviceKey, wish.owner) : null
  const now = Date.now()
  const clockOffsetMs = Math.round(device.now() - now)
  const mark: Partial<PatrolMark> = { at: now, clockOffsetMs }
  const since = Math.min(now, last?.at ?? now - FIRST_LOOK_MS, elsewhere?.at ?? now)
  const log = logs.of(device)
  const collect = async (section: SectionName): Promise<{ value: unknown; findings: Finding[]; skipped: string[] }> => {
    const [findings, skipped] = [[] as Finding[], [] as string[]]
    const issue = (key: string, message: string, at?: number): void =>
      void findings.push({ section, key, message: clip(message, 1000), at })
    const skip = (message: string): void => void skipped.push(message)
    const milliseconds =
      config.timeoutMs * (section === 'crash' ? CRASH_TIMEOUT_FACTOR : 1) + (section === 'perf' ? PERF_EXTRA_MS : 0)
    const value = await limited<unknown>(milliseconds, (own) =>
      READERS[section]({
        ...wish,
        services,
        device,
        deviceKey,
        log,
        since,
        clockOffsetMs,
        last,
        elsewhere,
        mark,
        signal: own,
        issue,
        skip,
      }),
    ).catch((cause: unknown) => {
      signal.throwIfAborted()
      issue('failed', `The ${section} section could not be collected: ${toDroidDeckError(cause).message}`)
      return null
    })
    return { value, findings: [...findings], skipped }
  }
  const all = (): Promise<Awaited<ReturnType<typeof collect>>[]> => Promise.all(wish.sections.map(collect))
  const results = await (wish.sections.some((name) => name === 'crash' || name === 'logcat') ? log.holding(all) : all())

  const sections: Partial<HealthReport> = Object.fromEntries(
    wish.sections.map((name, index) => [name, results[index]?.value]),
  )
  const skipped = results.flatMap((result) => result.skipped)
  if (wish.kind === 'patrol' && wish.package === null) skipped.push('Perf: no package was given.')
  const leftOut = REPORT_SECTIONS.filter((name) => !wish.sections.includes(name))
  if (leftOut[0]) skipped.push(`Sections: ${leftOut.join(', ')} were not asked for.`)
  const findings = results.flatMap((result) => result.findings)
  const isWhole = sections.crash && sections.reboots && sections.coverage && mark.crashId !== undefined
  return {
    report: reportOf(wish, place, {
      ...sections,
      since: device.zone.formatIso(Math.max(0, since + clockOffsetMs)),
      previousId: previous?.reportId ?? null,
      skipped,
      findings,
    }),
    deviceKey,
    mark: isWhole && wish.owner ? { owner: wish.owner, value: mark as PatrolMark } : null,
  }
}
