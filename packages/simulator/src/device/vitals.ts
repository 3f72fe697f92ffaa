// What the demo device's processes use. The notes app leaks from its start, and drops more frames as it does.
import { DEMO_APP, type DemoProcess } from './script.ts'

const STEP_MS = 50
const MAX_STEPS = 400

interface Load {
  rssKb: number
  /** Percent of one core, by the thread's name. The first is the main thread. */
  threads: Record<string, number>
  fps: number
  frameMs: number
  /** Every so many frames, one takes four times as long. */
  slowEvery: number
}

/** Running totals, as the kernel and hwui keep them. */
interface Usage {
  startedAt: number
  at: number
  load: Load
  cpuMs: Record<string, number>
  frames: number
  jankyFrames: number
  histogram: Map<number, number>
  statsSince: number
}

const IDLE_RSS_KB: Record<string, number> = { system_server: 412_000, 'com.android.systemui': 268_000 }

function leakingApp(ageMs: number): Load {
  const isScrolling = ageMs % 7000 < 4800
  const isCollecting = ageMs % 4500 > 4100
  const wave = Math.sin(ageMs / 700)
  return {
    rssKb: Math.round(150_000 + 5.5 * ageMs + 1.2 * (ageMs % 4500)),
    threads: {
      'm.example.notes': ageMs < 800 ? 85 : isScrolling ? 22 + 8 * wave : 2,
      RenderThread: isScrolling ? 14 - 3 * wave : 0,
      HeapTaskDaemon: isCollecting ? 70 : 0,
      'OkHttp Dispatch': ageMs % 1600 < 300 ? 18 : 0,
    },
    fps: isScrolling ? 58 - ageMs / 1500 : 0,
    frameMs: Math.round(9 + 3 * wave + ageMs / 8000),
    slowEvery: Math.max(8, Math.round(45 - ageMs / 500)),
  }
}

export class Vitals {
  bootedAt = Date.now() - 5 * 3_600_000
  refreshHz = 60
  battery = { level: 82, temperatureC: 31.5, status: 2, health: 2 }
  thermalStatus = 0
  storagePercent = 41
  /** The title of a window that lies over all others. */
  dialog: string | null = null
  /** By process name, in place of what it would do by itself. */
  readonly loads = new Map<string, Partial<Load>>()
  readonly #isScripted: boolean
  readonly #usages = new WeakMap<DemoProcess, Usage>()

  constructor(isScripted: boolean) {
    this.#isScripted = isScripted
  }

  start(process: DemoProcess, startedAt: number): Usage {
    const counters = { cpuMs: {}, frames: 0, jankyFrames: 0, histogram: new Map(), statsSince: startedAt }
    const usage = { ...counters, startedAt, at: startedAt, load: this.#loadOf(process, 0) }
    this.#usages.set(process, usage)
    return usage
  }

  /** Brings the totals up to now. */
  usageOf(process: DemoProcess): Usage {
    const usage = this.#usages.get(process) ?? this.start(process, this.bootedAt)
    const now = Date.now()
    const stepMs = Math.max(STEP_MS, (now - usage.at) / MAX_STEPS)
    while (usage.at < now) {
      const spanMs = Math.min(stepMs, now - usage.at)
      usage.at += spanMs
      usage.load = this.#loadOf(process, usage.at - usage.startedAt)
      this.#advance(usage, spanMs)
    }
    return usage
  }

  #loadOf({ name }: DemoProcess, ageMs: number): Load {
    const idle = {
      rssKb: IDLE_RSS_KB[name] ?? 120_000,
      threads: { [name.slice(-15)]: 0 },
      fps: 0,
      frameMs: 6,
      slowEvery: Infinity,
    }
    return { ...(this.#isScripted && name === DEMO_APP ? leakingApp(ageMs) : idle), ...this.loads.get(name) }
  }

  #advance(usage: Usage, spanMs: number): void {
    const { threads, fps, frameMs, slowEvery } = usage.load
    for (const [name, percent] of Object.entries(threads))
      usage.cpuMs[name] = (usage.cpuMs[name] ?? 0) + (percent * spanMs) / 100
    const before = Math.floor(usage.frames)
    usage.frames += (fps * spanMs) / 1000
    const drawn = Math.floor(usage.frames) - before
    const slow = Math.floor((before + drawn) / slowEvery) - Math.floor(before / slowEvery)
    for (const [ms, count] of [
      [frameMs, drawn - slow],
      [4 * frameMs, slow],
    ] as const) {
      usage.histogram.set(ms, (usage.histogram.get(ms) ?? 0) + count)
      if (ms > 1000 / this.refreshHz) usage.jankyFrames += count
    }
  }
}
