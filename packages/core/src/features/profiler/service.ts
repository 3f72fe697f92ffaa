import type { Presence } from '../../kernel/store/presence.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import { readPackage } from '../apps/index.ts'
import type { CrashService } from '../crashes/index.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import type { LogService } from '../logs/index.ts'
import { type MemoryTrend, memoryTrend } from './analysis/trend.ts'
import { Baselines } from './baselines/file.ts'
import { isSameLife, type Marker, type Profile, type TimeRange, within } from './profile.ts'
import { Archive, type Recording } from './recordings/archive.ts'
import { Recorder } from './recordings/recorder.ts'
import type { AppTarget } from './sampling/app-processes.ts'
import { Samplers } from './sampling/samplers.ts'
import type { Snapshot } from './snapshot.ts'

/** A crash's own stamp is the more exact time, unless it is this far off, and so from before a clock was set. */
const SAME_CLOCK_MS = 1000

interface ProfilerOptions {
  config: Config
  store: Store
  presence: Presence
  devices: DeviceService
  logs: LogService
  crashes: CrashService
}

export class ProfilerService {
  readonly samplers: Samplers
  readonly archive: Archive
  readonly recorder: Recorder
  readonly baselines: Baselines
  readonly #options: ProfilerOptions

  constructor(options: ProfilerOptions) {
    const { config, store, presence, logs } = options
    this.#options = options
    this.samplers = new Samplers(logs)
    this.archive = new Archive(store, presence)
    this.recorder = new Recorder(this.archive)
    this.baselines = new Baselines(config.baselineDir)
  }

  /** What is still in memory of an app's samples. null if it is not being sampled. */
  recent(device: Device, name: string, range: TimeRange): Profile | null {
    const sampler = this.samplers.find(device, { package: name })
    return sampler && within(sampler.profile, range)
  }

  /** Of the process that a snapshot measured. */
  trendOf(device: Device, { package: name, processes }: Snapshot): MemoryTrend | null {
    const samples = this.samplers.find(device, { package: name })?.profile.samples ?? []
    const latest = samples.findLast(({ pid }) => pid === processes[0]?.pid)
    return latest ? memoryTrend(samples.filter((sample) => isSameLife(sample, latest))) : null
  }

  /**
   * Crashes are looked up as they are shown, since one may be found long after it happened. That goes by this computer's
   * clock, of which the profile's times are `aheadMs` ahead, since a device's stamps can repeat from boot to boot.
   */
  withCrashes(
    profile: Profile,
    deviceKey: number | null,
    name: string,
    { from, to }: TimeRange,
    aheadMs: number | null,
  ): Profile {
    if (deviceKey === null) return profile
    const { crashes } = this.#options
    const found =
      aheadMs === null
        ? crashes.between(deviceKey, name, from, to)
        : crashes.occurredBetween(deviceKey, name, from - aheadMs, to - aheadMs)
    const markers = found.map(({ time: stamp, occurredAt, title, id, issue }): Marker => {
      const placed = aheadMs === null ? stamp : occurredAt + aheadMs
      const time = Math.abs(stamp - placed) < SAME_CLOCK_MS ? stamp : placed
      return { time, kind: 'crash', label: title, crash: { id, issue } }
    })
    return { ...profile, markers: [...profile.markers, ...markers].sort((a, b) => a.time - b.time) }
  }

  async record(
    device: Device,
    { durationMs, label, ...target }: AppTarget & { durationMs: number; label?: string | undefined },
    onBegin: (id: string) => void,
    signal: AbortSignal,
  ): Promise<{ id: string; problems: string[] }> {
    const { devices, crashes } = this.#options
    const deviceKey = devices.historyKey(device)
    if (deviceKey === null || !device.online) throw device.unusable()
    const details = await readPackage(device, target.package, null, signal).catch(() => signal.throwIfAborted())
    const { versionCode = null, versionName = null } = details ?? {}
    const { sampler, release } = this.samplers.view(device, target)
    try {
      const watcher = crashes.watcherOf(device)
      const wish = { deviceKey, durationMs, label: label ?? null, versionCode, versionName, onBegin }
      const recorded = await this.recorder.record(sampler, wish, signal)
      await watcher.settled(signal)
      return recorded
    } finally {
      release()
    }
  }

  /** With all that it has by now, if this process is still making it. */
  async recorded(id: string, signal: AbortSignal): Promise<{ recording: Recording; profile: Profile }> {
    const { samples, markers } = await this.archive.read(id, signal)
    const [stored, rest] = [this.archive.get(id), this.recorder.unwritten(id)]
    const recording = { ...stored, endedAt: rest?.now ?? stored.endedAt }
    const profile = { samples: samples.concat(rest?.samples ?? []), markers: markers.concat(rest?.markers ?? []) }
    const range = { from: recording.startedAt, to: recording.endedAt }
    // The crashes of a recording that 0.3.0 made, whose samples have no start, are known by their stamps alone.
    const isStampedOnly = samples.length > 0 && samples[0]?.startTicks === undefined
    const aheadMs = isStampedOnly ? null : recording.startedAt - Date.parse(recording.createdAt)
    return { recording, profile: this.withCrashes(profile, recording.deviceKey, recording.package, range, aheadMs) }
  }

  close(): Promise<void> {
    return this.samplers.close()
  }
}
