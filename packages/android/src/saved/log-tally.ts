import { CrashAssembler } from '../crash/assembler.ts'
import { CRASH_LINE_TAGS } from '../log/crash-lines.ts'
import type { Level } from '../log/levels.ts'
import type { FoundCrashes } from './found-crashes.ts'
import type { SavedEntry } from './log-lines.ts'
import { WallClock } from './stamps.ts'

/** Unity's own handler, and system_server's watchdog. */
const UNREAD = /^(CRASH \*\*\* \*\*\*|Watchdog \*\*\* WATCHDOG KILLING)/
/** In a log without tags, as `-v thread` prints it, a crash's lines cannot be told from others. */
const CRASH_START = /^(?:FATAL EXCEPTION|Fatal signal |ANR in )/
const KEPT_GAP_LINES = 100

export interface LogCounts {
  entries: number
  byLevel: Record<Level, number>
  unparsedLines: number
}

/** For whoever wants to keep a file's entries. */
export interface LogListener {
  entry(entry: SavedEntry, time: number | null): void
  /** A gap row that DroidDeck wrote. */
  gap(line: string): void
}

/** Counts a file's entries and finds the crashes among them, whatever form they came in. */
export class LogTally {
  readonly counts: LogCounts = { entries: 0, byLevel: { V: 0, D: 0, I: 0, W: 0, E: 0, F: 0 }, unparsedLines: 0 }
  /** The tags under which something like a crash was logged, in a form that is not read. */
  readonly unread = new Set<string>()
  /** How many gap rows of DroidDeck's it has. */
  gapCount = 0
  /** The latest of those. */
  readonly gapLines: string[] = []
  readonly listener: LogListener | null
  readonly #crashes: FoundCrashes
  readonly #clock: WallClock
  readonly #assembler = new CrashAssembler<SavedEntry & { time: number | null; position: number }>()

  constructor(crashes: FoundCrashes, now: number, listener: LogListener | null) {
    this.#crashes = crashes
    this.#clock = new WallClock(now)
    this.listener = listener
  }

  add(entry: SavedEntry): void {
    this.counts.entries++
    this.counts.byLevel[entry.level]++
    if (entry.message.startsWith('*** ') && UNREAD.test(`${entry.tag} ${entry.message}`)) this.unread.add(entry.tag)
    if (entry.tag === '' && CRASH_START.test(entry.message)) this.unread.add('(none)')
    const isNotable = CRASH_LINE_TAGS.has(entry.tag)
    if (!isNotable && !this.listener) return
    const time = entry.stamp === null ? null : this.#clock.read(entry.stamp)
    this.listener?.entry(entry, time)
    if (!isNotable) return
    this.#assembler.add({ ...entry, time, position: this.#crashes.nextPosition() })
    this.#collect(false)
  }

  addGap(line: string): void {
    this.gapCount++
    if (this.gapLines.push(line.trimEnd()) > KEPT_GAP_LINES) this.gapLines.shift()
    this.listener?.gap(line)
  }

  end(): void {
    this.#collect(true)
  }

  #collect(all: boolean): void {
    for (const { first, ...report } of this.#assembler.takeClosed(all)) {
      const process = report.process ?? (first.pid === report.pid ? first.process : null)
      this.#crashes.add({ ...report, process, time: first.stamp }, 'log', first.position)
    }
  }
}
