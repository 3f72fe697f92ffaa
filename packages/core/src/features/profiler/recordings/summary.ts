import type { Message } from '@droiddeck/messages'
import { type Statistics, statisticsOf } from '../analysis/statistics.ts'
import type { Marker, Profile } from '../profile.ts'
import { type Recording, zoneOf } from './archive.ts'

export interface RecordingSummary
  extends Pick<Recording, 'id' | 'package' | 'serial' | 'label' | 'versionCode' | 'versionName'> {
  startedAt: string
  durationMs: number
  summary: Statistics
  markers: (Omit<Marker, 'time'> & { time: string })[]
  /** Why the recording ended before its stop, and what could not be read at some time during it. */
  problems: Message[]
}

export interface StartedRecording extends Pick<Recording, 'id' | 'package' | 'serial' | 'label'> {
  state: 'recording'
  maxDurationMs: number
}

export function summarize(recording: Recording, { samples, markers }: Profile, problems: Message[]): RecordingSummary {
  const { id, serial, label, versionCode, versionName, startedAt, endedAt } = recording
  const zone = zoneOf(recording)
  return {
    id,
    package: recording.package,
    serial,
    label,
    versionCode,
    versionName,
    startedAt: zone.formatIso(startedAt),
    durationMs: endedAt - startedAt,
    summary: statisticsOf(samples),
    markers: markers.map((marker) => ({ ...marker, time: zone.formatIso(marker.time) })),
    problems,
  }
}
