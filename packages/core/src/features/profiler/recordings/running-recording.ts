import { parseUtcOffset } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import type { Caller } from '../../../kernel/calls/caller.ts'
import { HOLE_MS, type Profile, type Sample, shifted } from '../profile.ts'
import type { Sampler } from '../sampling/sampler.ts'
import type { Archive, RecordingFacts } from './archive.ts'

const WRITE_MS = 10_000
const MAX_PROBLEMS = 10

/** The facts that a sampler does not know. */
export type GivenFacts = Pick<RecordingFacts, 'deviceKey' | 'label' | 'versionCode' | 'versionName'>

/** A reading after a time in the background reaches back to long before a recording that starts then. */
function withoutEarlierFrames(sample: Sample, startedAt: number): Sample {
  const { frames, surface, ...rest } = sample
  const spanMs = Math.max(frames?.spanMs ?? 0, surface?.spanMs ?? 0)
  return sample.time - spanMs < startedAt - HOLE_MS ? rest : sample
}

/** Writes what a sampler yields to the archive, where it is listed from its construction on. */
export class RunningRecording {
  readonly id: string
  readonly sampler: Sampler
  /** What the archive does not have yet. */
  unwritten: Profile = { samples: [], markers: [] }
  /** null while it runs. */
  endedBy: Caller | 'time' | null = null
  readonly #archive: Archive
  readonly #startedAt: number
  readonly #steppedAtStart: number
  /** By their English, so that each is told once. */
  readonly #problems = new Map<string, Message>()

  constructor(id: string, sampler: Sampler, archive: Archive, facts: GivenFacts) {
    const { device, target } = sampler
    this.id = id
    this.sampler = sampler
    this.#archive = archive
    this.#startedAt = sampler.now()
    this.#steppedAtStart = sampler.steppedMs
    archive.begin(id, {
      ...facts,
      serial: device.serial,
      simulated: device.simulated,
      model: device.facts?.properties.get('ro.product.model') ?? null,
      package: target.package,
      zone: device.zone.name,
      offsetMinutes: parseUtcOffset(device.zone.formatIso(device.now())),
      startedAt: this.#startedAt,
    })
  }

  /** What the sampler could not read at some time. */
  get problems(): Message[] {
    return [...this.#problems.values()]
  }

  /** A recording stays on the clock that it began with, so that its length is the time that passed. */
  now(): number {
    return this.sampler.now() - this.#steppedMs
  }

  stop(by: Caller): void {
    this.endedBy ??= by
    this.sampler.changes.notify()
  }

  /** However it ends, what was recorded is kept. */
  async run(durationMs: number, signal: AbortSignal): Promise<void> {
    const { sampler } = this
    const endsAt = performance.now() + durationMs
    const collect = (added: Profile): void => this.#collect(added)
    const isStopped = (): boolean => this.endedBy !== null
    sampler.listeners.add(collect)
    sampler.refresh()
    try {
      while (!isStopped() && performance.now() < endsAt) {
        await sampler.changes.until(isStopped, signal, Math.min(WRITE_MS, endsAt - performance.now()))
        this.#write(false)
      }
      this.endedBy ??= 'time'
    } finally {
      sampler.listeners.delete(collect)
      this.#write(true)
    }
  }

  get #steppedMs(): number {
    return this.sampler.steppedMs - this.#steppedAtStart
  }

  #collect(added: Profile): void {
    const { samples, markers } = shifted(added, -this.#steppedMs)
    this.unwritten.samples.push(...samples.map((sample) => withoutEarlierFrames(sample, this.#startedAt)))
    this.unwritten.markers.push(...markers)
    for (const problem of this.sampler.problems)
      if (this.#problems.size < MAX_PROBLEMS) this.#problems.set(String(problem), problem)
  }

  #write(isLast: boolean): void {
    // Reading the clock may announce a step, whose marker belongs in this part.
    const endedAt = this.now()
    this.#archive.append(this.id, this.unwritten, endedAt, isLast)
    this.unwritten = { samples: [], markers: [] }
  }
}
