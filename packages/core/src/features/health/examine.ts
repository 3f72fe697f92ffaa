// Runs a report's sections. Whatever cannot be collected is an issue.
import { withDeadline } from '@droiddeck/adb'
import { mapStrings, type Text } from '@droiddeck/messages'
import { unlessAborted } from '../../kernel/async/task.ts'
import { toDroidDeckError } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'
import { clip } from '../../kernel/text-form.ts'
import type { Config } from '../../settings/settings.ts'
import type { CrashService } from '../crashes/index.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import type { LogService } from '../logs/index.ts'
import { CONFIRM_CPU_MS, type ProfilerService } from '../profiler/index.ts'
import { type Examination, reportOf, unreachable } from './examination.ts'
import { lastMark, latestOfRound, type MarkOwner } from './marks.ts'
import { messages } from './messages.ts'
import {
  type Finding,
  type HealthReport,
  type PatrolMark,
  REPORT_SECTIONS,
  type SectionName,
  type Sections,
} from './report/report.ts'
import { battery } from './sections/battery.ts'
import type { Check } from './sections/check.ts'
import { coverage } from './sections/coverage.ts'
import { crash } from './sections/crash.ts'
import { dialog, identity, processes, storage } from './sections/device.ts'
import { logcat } from './sections/logcat.ts'
import { perf } from './sections/perf.ts'
import { reboots } from './sections/reboots.ts'

/** How far a report, and a first patrol, look back. */
const FIRST_LOOK_MS = 24 * 3_600_000
/** A first look at a full dropbox is a thousand commands. */
const CRASH_TIMEOUT_FACTOR = 6
const PERF_EXTRA_MS = CONFIRM_CPU_MS + 1000
const MAX_FINDING_CHARS = 1000

interface ExaminerServices {
  config: Config
  store: Store
  devices: DeviceService
  logs: LogService
  crashes: CrashService
  profiler: ProfilerService
}

export interface ExaminationRequest extends Pick<Check, 'package' | 'tail' | 'thresholdPercent'> {
  kind: HealthReport['kind']
  sections: readonly SectionName[]
  /** Whose last patrol this one follows on from. It is null for a report. */
  owner: MarkOwner | null
}

interface SectionResult {
  section: SectionName
  /** It is null if the section failed. */
  value: unknown
  findings: Finding[]
  skipped: Text[]
}

const READERS: { [Name in SectionName]: (check: Check, services: ExaminerServices) => Promise<Sections[Name]> } = {
  device: identity,
  processes,
  storage,
  battery,
  reboots,
  dialog,
  logcat,
  crash: (check, { crashes }) => crash(check, crashes),
  coverage: (check, { store }) => coverage(check, store),
  perf: (check, { profiler }) => perf(check, profiler),
}

function timeLimitOf(section: SectionName, { timeoutMs }: Config): number {
  if (section === 'crash') return timeoutMs * CRASH_TIMEOUT_FACTOR
  return section === 'perf' ? timeoutMs + PERF_EXTRA_MS : timeoutMs
}

function within<Value>(
  milliseconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const deadline = { milliseconds, message: messages.noAnswer({ milliseconds }), signals: [signal] }
  return withDeadline(deadline, (limited) => unlessAborted(work(limited), limited))
}

async function collect(
  services: ExaminerServices,
  section: SectionName,
  common: Omit<Check, 'issue' | 'skip'>,
): Promise<SectionResult> {
  const findings: Finding[] = []
  const skipped: Text[] = []
  const issue: Check['issue'] = (key, message, at) =>
    void findings.push({ section, key, message: mapStrings(message, (text) => clip(text, MAX_FINDING_CHARS)), at })
  const skip: Check['skip'] = (message) => void skipped.push(message)
  const value = await within<unknown>(timeLimitOf(section, services.config), common.signal, (signal) =>
    READERS[section]({ ...common, signal, issue, skip }, services),
  ).catch((cause: unknown) => {
    common.signal.throwIfAborted()
    issue('failed', messages.sectionFailed({ section, reason: toDroidDeckError(cause).wording }))
    return null
  })
  // A reader that has timed out may still add findings, so the result has a copy.
  return { section, value, findings: [...findings], skipped }
}

function notAskedFor({ kind, sections, package: app }: ExaminationRequest): Text[] {
  const leftOut = REPORT_SECTIONS.filter((name) => !sections.includes(name))
  return [
    ...(kind === 'patrol' && app === null ? [messages.noPackage()] : []),
    ...(leftOut[0] ? [messages.sectionsLeftOut({ sections: leftOut.join(', ') })] : []),
  ]
}

export async function examine(
  services: ExaminerServices,
  device: Device,
  request: ExaminationRequest,
  signal: AbortSignal,
): Promise<Examination> {
  const { config, devices, logs, store } = services
  const { owner } = request
  const subject = { ...request, serial: device.serial, simulated: device.simulated }
  const deviceKey = devices.historyKey(device)
  try {
    if (deviceKey === null || !device.online) throw device.unusable()
    await within(config.timeoutMs, signal, (limited) => device.requireTransport().syncClock(limited))
  } catch (cause) {
    signal.throwIfAborted()
    return unreachable(subject, deviceKey, cause)
  }

  const previous = owner && lastMark(store, deviceKey, owner)
  const last = previous?.mark ?? null
  const otherWorkspace = owner && !last ? latestOfRound(store, deviceKey, owner) : null
  const now = Date.now()
  const clockOffsetMs = Math.round(device.now() - now)
  const mark: Partial<PatrolMark> = { at: now, clockOffsetMs }
  const since = Math.min(now, last?.at ?? now - FIRST_LOOK_MS, otherWorkspace?.at ?? now)
  const common = {
    ...request,
    device,
    deviceKey,
    logs: logs.store,
    source: logs.sourceOf(device),
    since,
    clockOffsetMs,
    last,
    otherWorkspace,
    mark,
    signal,
  }
  const collectAll = (): Promise<SectionResult[]> =>
    Promise.all(request.sections.map((section) => collect(services, section, common)))
  const readsLog = request.sections.some((name) => name === 'crash' || name === 'logcat')
  const results = await (readsLog ? logs.holding(device, collectAll) : collectAll())

  const sections: Partial<HealthReport> = Object.fromEntries(results.map(({ section, value }) => [section, value]))
  const isWhole = sections.crash && sections.reboots && sections.coverage && mark.crashId !== undefined
  return {
    report: reportOf(subject, {
      ...sections,
      since: device.zone.formatIso(Math.max(0, since + clockOffsetMs)),
      previousId: previous?.reportId ?? null,
      skipped: [...results.flatMap(({ skipped }) => skipped), ...notAskedFor(request)],
      findings: results.flatMap(({ findings }) => findings),
    }),
    deviceKey,
    mark: isWhole && owner ? { owner, value: mark as PatrolMark } : null,
  }
}
