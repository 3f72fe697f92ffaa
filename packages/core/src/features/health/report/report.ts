// A health report, as the tools give it and as it is saved.
import type { Battery, Filesystem, Level, ThermalStatus, Windows } from '@droiddeck/android'
import type { Text } from '@droiddeck/messages'
import type { ErrorCode } from '../../../error-codes.ts'
import type { CrashScan } from '../../crashes/index.ts'
import type { Gap } from '../../logs/index.ts'
import type { Comparison, Diff, MemoryTrend, Snapshot } from '../../profiler/index.ts'

export const REPORT_SECTIONS = [
  'device',
  'processes',
  'crash',
  'logcat',
  'storage',
  'battery',
  'reboots',
  'dialog',
] as const
export const PATROL_SECTIONS = [...REPORT_SECTIONS, 'coverage', 'perf'] as const
export type SectionName = (typeof PATROL_SECTIONS)[number]

export type Verdict = 'ok' | 'attention'

interface Stretch {
  from: string
  to: string
}

interface TagWarnings {
  tag: string
  count: number
  /** The highest level among its entries. */
  level: Level
  /** The first line of its latest entry. Every caller can read a report, so this has no command or URL. */
  example: string
}

/** A report that 0.3.0 saved lacks the optional fields. */
export interface Sections {
  device: {
    manufacturer: string | null
    model: string | null
    androidVersion: string | null
    sdk: number | null
    fingerprint: string | null
    uptimeMs: number
    memoryTotalKb: number | null
    memoryAvailableKb: number | null
  }
  processes: { total: number; largest: { pid: number; name: string; rssKb: number | null }[] }
  crash: Omit<CrashScan, 'lastId' | 'exitTotal'> & Partial<CrashScan> & { bootMarkers: number }
  logcat: { total: number; byTag: TagWarnings[]; tagTotal?: number; gaps: Gap[]; gapTotal?: number }
  storage: Filesystem
  battery: Battery & { thermalStatus: ThermalStatus | null }
  reboots: { time: string | null; reason: Text | null }[]
  dialog: Windows
  coverage: { unaccounted: Stretch[] }
  perf: {
    snapshot: Snapshot
    baseline: { id: string; label: string; createdAt: string } | null
    comparison: Comparison | null
    memoryTrend: MemoryTrend | null
    /** The regressions that only the frames since the last patrol show. */
    sinceLastPatrol?: Diff[]
  }
}

export interface Finding {
  section: SectionName
  /** The same trouble has the same key in any report, whatever its message. */
  key: string
  message: Text
  /** For something that happened: when it last did, on this computer's clock, if that is known. */
  at?: number | undefined
}

/** A section is absent if it was not asked for, and null if it could not be collected. */
export type HealthReport = { [Name in SectionName]?: Sections[Name] | null } & {
  version: 1
  kind: 'report' | 'patrol'
  time: string
  /** Where the time that it covers starts. */
  since: string | null
  /** The patrol that stopped there. */
  previousId?: number | null
  serial: string | null
  simulated: boolean
  package: string | null
  verdict: Verdict
  issues: Text[]
  /** What was not checked, and why that is no issue. */
  skipped: Text[]
  /** The issues, by section. */
  findings: Finding[]
  unreachable: { code: ErrorCode; message: Text } | null
}

export type SavedReport = HealthReport & { id: number; savedTo: string }

/** Where a patrol stopped. The next one starts there. */
export interface PatrolMark {
  /** On this computer's clock. */
  at: number
  /** The device's clock less this computer's. A mark of 0.3.0's lacks the optional fields. */
  clockOffsetMs?: number
  crashId: number
  killId: number
  dropboxId?: number
  /** The boots that the device remembered, the newest first. */
  boots?: string[]
  bootId: string | null
  uptimeMs: number
  systemServerPid: number | null
  /** The log buffers that had entries, each with the time of one. */
  logTimes: [buffer: number, time: number][]
  /** The app's running totals. */
  frames?: { pid: number; totalFrames: number; jankyFrames: number; missedVsync: number }
}
