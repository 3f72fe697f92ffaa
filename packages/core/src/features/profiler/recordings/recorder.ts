import { parseUtcOffset } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import { HOLE_MS, type Profile, type Sample, shifted } from '../profile.ts'
import type { Sampler } from '../sampling/sampler.ts'
import type { Archive, RecordingFacts } from './archive.ts'

export const MAX_RECORDING_MS = 24 * 3_600_000
const MAX_AT_ONCE = 100
const WRITE_MS = 10_000

export interface RecordingWish extends Pick<RecordingFacts, 'deviceKey' | 'label' | 'versionCode' | 'versionName'> {
  durationMs: number
  /** Is told the id as soon as there is one. */
  onBegin(id: string): void
}

/** A reading after a time in the background reaches back to long before a recording that starts then. */
function withoutEarlierFrames(sample: Sample, startedAt: number): Sample {
  const { frames, surface, ...rest } = sample
  const spanMs = Math.max(frames?.spanMs ?? 0, surface?.spanMs ?? 0)
  return sample.time - spanMs < startedAt - HOLE_MS ? rest : sample
}

/** Writes what a sampler yields to the archive. */
export class Recorder {
  readonly #archive: Archive
  readonly #running = new Map<string, { stop(): void; unwritten: Profile; now(): number }>()

  constructor(archive: Archive) {
    this.#archive = archive
  }

  /** For a recording of this process: what the archive does not have yet, and how far it has got. */
  unwritten(id: string): (Profile & { now: number }) | null {
    const running = this.#running.get(id)
    return running ? { ...running.unwritten, now: running.now() } : null
  }

  /** Says whether this process was making it. */
  stop(id: string): boolean {
    this.#running.get(id)?.stop()
    return this.#running.has(id)
  }

  /** However it ends, what was recorded is kept. Gives the id, and what the sampler could not read meanwhile. */
  async record(
    sampler: Sampler,
    wish: RecordingWish,
    signal: AbortSignal,
  ): Promise<{ id: string; problems: string[] }> {
    if (this.#running.size >= MAX_AT_ONCE)
      throw new DroidDeckError('LIMIT_EXCEEDED', `${MAX_AT_ONCE} recordings are running. Stop one.`)
    const { durationMs, onBegin, ...facts } = wish
    const { device, target } = sampler
    const startedAt = sampler.now()
    const steppedAtStart = sampler.steppedMs
    // A recording stays on the clock that it began with, so that its length is the time that passed.
    const steppedSince = (): number => sampler.steppedMs - steppedAtStart
    const now = (): number => sampler.now() - steppedSince()
    const id = this.#archive.begin({
      ...facts,
      serial: device.serial,
      simulated: device.simulated,
      model: device.facts?.properties.get('ro.product.model') ?? null,
      package: target.package,
      zone: device.zone.name,
      offsetMinutes: parseUtcOffset(device.zone.formatIso(device.now())),
      startedAt,
    })
    let endsAt = performance.now() + durationMs
    const problems = new Set<string>()
    const stop = (): void => {
      endsAt = 0
      sampler.changes.notify()
    }
    const running = { stop, now, unwritten: { samples: [], markers: [] } as Profile }
    const collect = (news: Profile): void => {
      const { samples, markers } = shifted(news, -steppedSince())
      running.unwritten.samples.push(...samples.map((sample) => withoutEarlierFrames(sample, startedAt)))
      running.unwritten.markers.push(...markers)
      for (const problem of sampler.problems) if (problems.size < 10) problems.add(problem)
    }
    const write = (isLast: boolean): void => {
      this.#archive.append(id, running.unwritten, now(), isLast)
      running.unwritten = { samples: [], markers: [] }
    }
    this.#running.set(id, running)
    sampler.listeners.add(collect)
    sampler.refresh()
    try {
      onBegin(id)
      while (performance.now() < endsAt) {
        await sampler.changes.until(() => endsAt === 0, signal, Math.min(WRITE_MS, endsAt - performance.now()))
        write(false)
      }
      return { id, problems: [...problems] }
    } finally {
      sampler.listeners.delete(collect)
      this.#running.delete(id)
      write(true)
    }
  }
}
