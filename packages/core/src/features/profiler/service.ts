import type { KernelServices } from '../../kernel/calls/context.ts'
import type { CrashService } from '../crashes/index.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import type { LogService } from '../logs/index.ts'
import { type MemoryTrend, memoryTrend } from './analysis/trend.ts'
import { Baselines } from './baselines/file.ts'
import { isSameLife, type Profile, type TimeRange, within } from './profile.ts'
import { Archive } from './recordings/archive.ts'
import { Recordings } from './recordings/recordings.ts'
import { Samplers } from './sampling/samplers.ts'
import type { Snapshot } from './snapshot.ts'

interface Dependencies extends Pick<KernelServices, 'config' | 'store' | 'presence' | 'jobs'> {
  devices: DeviceService
  logs: LogService
  crashes: CrashService
}

export class ProfilerService {
  readonly samplers: Samplers
  readonly recordings: Recordings
  readonly baselines: Baselines

  constructor(dependencies: Dependencies) {
    const { config, store, presence, logs } = dependencies
    this.samplers = new Samplers(logs)
    this.recordings = new Recordings(new Archive(store, presence), this.samplers, dependencies)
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

  close(): Promise<void> {
    return this.samplers.close()
  }
}
