import { type Gap, linesCountedBy, readGaps, rowOf } from '../bench/gaps.ts'
import { numberOf } from '../bench/lines.ts'
import type { SteadyLog } from '../bench/steady-log.ts'
import type { Running } from '../support/droiddeck.ts'

/** A gap may come some seconds after its hole, so a DroidDeck that is killed sooner on a full disk cannot be blamed. */
const GAP_DUE_MS = 12_000
const MOST_DESCRIBED_REPEATS = 10

/** What one DroidDeck process has said. */
interface Life {
  server: Running
  /** The first new line that it gave. What is missing before that was lost while no DroidDeck ran. */
  firstLine: number | null
  /** By their cursors, each as it was last seen. */
  gaps: Map<string, Gap>
  /** Those that are no rows, such as the one before its capture began. */
  otherGaps: Gap[]
  /** It started after this time. */
  notBefore: number
  lastReadAt: number
  /** Whether the disk was full at any time while it ran, so that what it said may not have been stored. */
  hadFullDisk: boolean
}

/** The lines from `first` up to `end` never came. */
interface Hole {
  first: number
  end: number
  life: Life
  seenAt: number
}

/** The gaps of the last DroidDeck, against the lines that it truly lost. */
export interface GapAccuracy {
  gaps: number
  lost: number
  counted: number
  /** Whether every gap claims an exact count. */
  isExact: boolean
  /** The lines whose time lies in any gap, lost or not. */
  spanned: number
}

/** Reads one device's log as an agent would, by one cursor across all kills, and holds what it is given against what was written. */
export class LineAudit {
  /** The number of the first line that is not accounted for. */
  next = 0
  read = 0
  repeated = 0
  /** How often a new DroidDeck took the cursor of the one before, and how often it did not though the disk had room. */
  readonly cursors = { carried: 0, refused: 0 }
  /** About how many lines one of the device's buffers holds, uncompressed. */
  readonly bufferLines: number
  /** The first few lines that came again, or after later ones. */
  readonly #outOfOrder: string[] = []
  readonly #serial: string
  readonly #written: SteadyLog
  readonly #holes: Hole[] = []
  readonly #lives: Life[] = []
  #cursor: string | undefined
  /** The lines before this one may come again, since they were given but could not be stored before a kill. */
  #unstoredUntil = 0

  constructor(serial: string, written: SteadyLog, bufferLines: number) {
    this.bufferLines = bufferLines
    this.#serial = serial
    this.#written = written
  }

  /** `diskFullUntil` is when the disk last had no room. */
  async readOn(server: Running, diskFullUntil: number): Promise<void> {
    const life = this.#lifeOf(server)
    life.hadFullDisk ||= diskFullUntil >= life.notBefore
    await this.#readLines(life)
    await this.#readGapsAgain(life)
  }

  lacks(number: number): boolean {
    return this.#holes.some(({ first, end }) => first <= number && number < end)
  }

  async isInLog({ api }: Running, number: number): Promise<boolean> {
    const since = new Date(this.#written.timeOf(number) - 1000).toISOString()
    return (await api.logcat.read.mutate({ serial: this.#serial, keyword: `line#${number}#`, since })).total > 0
  }

  /** The lines that never came, by whether a reported gap spans their time. */
  get missing(): { inGaps: number; justBeforeKills: number; unreported: number[] } {
    const missing = { inGaps: 0, justBeforeKills: 0, unreported: [] as number[] }
    const spans = this.#lives.flatMap(({ gaps, otherGaps }) => spansOf([...gaps.values(), ...otherGaps]))
    for (const { first, end, life, seenAt } of this.#holes) {
      const wasKilledSoon = life !== this.#lives.at(-1) && life.hadFullDisk && life.lastReadAt - seenAt < GAP_DUE_MS
      for (let number = first; number < end; number++) {
        if (this.#isWithin(spans, number)) missing.inGaps++
        else if (wasKilledSoon) missing.justBeforeKills++
        else missing.unreported.push(number)
      }
    }
    return missing
  }

  get accuracy(): GapAccuracy {
    const life = this.#lives.at(-1)
    const firstLine = life ? this.#firstCountableLine(life) : this.next
    const startedAt = this.#written.timeOf(firstLine)
    const gaps = [...(life?.gaps.values() ?? [])].filter(
      ({ from, reason }) => reason !== 'damaged' && Date.parse(from ?? '') >= startedAt,
    )
    const holes = this.#holes.filter(({ first }) => first > firstLine)
    const spans = spansOf(gaps)
    let spanned = 0
    for (let number = firstLine; number < this.next; number++) if (this.#isWithin(spans, number)) spanned++
    return {
      gaps: gaps.length,
      lost: holes.reduce((sum, { first, end }) => sum + end - first, 0),
      counted: linesCountedBy(gaps),
      isExact: gaps.every(({ isCountExact }) => isCountExact),
      spanned,
    }
  }

  /** What is needed to find out why a figure was missed: the holes and gaps, in line numbers. */
  describe(): string {
    const lineAt = (time: string | null): number | null => (time ? this.#written.numberAt(Date.parse(time)) : null)
    const lives = this.#lives.flatMap((life, index) => [
      `  DroidDeck ${index + 1}, from line ${life.firstLine}:`,
      ...describeHoles(this.#holes.filter((hole) => hole.life === life)),
      ...[...life.gaps.values()].map(({ reason, from, to, count, isCountExact, buffers }) => {
        const counted = `${isCountExact ? '' : 'about '}${count}`
        return `    gap ${lineAt(from)} to ${lineAt(to)}: ${reason}, ${counted} of ${buffers}`
      }),
    ])
    return [this.#serial, ...lives, ...this.#outOfOrder].join('\n')
  }

  /** No DroidDeck can count what was overwritten before it began, so a gap that reaches back that far is left out. */
  #firstCountableLine({ firstLine, gaps, otherGaps }: Life): number {
    let start = Math.max(this.#written.timeOf(firstLine ?? this.next), ...spansOf(otherGaps).map(({ to }) => to))
    for (const { from, to } of spansOf([...gaps.values()])) if (from < start) start = Math.max(start, to)
    return this.#written.numberAt(start)
  }

  #noteRepeat(number: number): void {
    const life = this.#lives.at(-1)
    if (number < this.#unstoredUntil && life?.firstLine === null) return
    if (++this.repeated > MOST_DESCRIBED_REPEATS) return
    const how = this.lacks(number) ? 'late' : 'again'
    this.#outOfOrder.push(`  Line ${number} came ${how}, after ${this.next - 1}, from DroidDeck ${this.#lives.length}.`)
  }

  #lifeOf(server: Running): Life {
    const last = this.#lives.at(-1)
    if (last?.server === server) return last
    const life: Life = {
      server,
      firstLine: null,
      gaps: new Map(),
      otherGaps: [],
      notBefore: last?.lastReadAt || (last?.notBefore ?? Date.now()),
      lastReadAt: 0,
      hadFullDisk: false,
    }
    this.#lives.push(life)
    return life
  }

  async #readLines(life: Life): Promise<void> {
    const cursor = this.#cursor
    const isFirstRead = life.lastReadAt === 0
    const isExcused = this.#lives.slice(-2).some(({ hadFullDisk }) => hadFullDisk)
    const since = cursor ? undefined : new Date(this.#written.timeOf(this.next)).toISOString()
    const request = { serial: this.#serial, keyword: 'line#', tail: 20_000, cursor, since }
    const { entries, gaps, nextCursor } = await life.server.api.logcat.read.mutate(request).catch((error: Error) => {
      // A DroidDeck that starts on a full disk has a log of its own, and is asked for the time since the last line.
      if (cursor && /cursor/i.test(error.message)) {
        this.#cursor = undefined
        if (!isExcused) this.cursors.refused++
      }
      throw error
    })
    if (isFirstRead && cursor) this.cursors.carried++
    if (isFirstRead && isExcused) this.#unstoredUntil = this.next
    life.lastReadAt = Date.now()
    life.otherGaps.push(...gaps.filter(({ reason }) => reason === 'before-capture'))
    if (since && entries.length === 0) return
    this.#cursor = nextCursor
    for (const number of entries.map(({ message }) => numberOf(message))) {
      if (number < this.next) {
        this.#noteRepeat(number)
        continue
      }
      life.firstLine ??= number
      this.read++
      if (number > this.next) this.#holes.push({ first: this.next, end: number, life, seenAt: Date.now() })
      this.next = number + 1
    }
  }

  /** A gap may be corrected or withdrawn for as long as the ring has its row. */
  async #readGapsAgain(life: Life): Promise<void> {
    const { gaps, firstRow } = await readGaps(life.server, this.#serial)
    for (const cursor of life.gaps.keys()) if (rowOf(cursor) >= firstRow) life.gaps.delete(cursor)
    for (const gap of gaps) life.gaps.set(gap.cursor, gap)
  }

  #isWithin(spans: readonly Span[], number: number): boolean {
    const time = this.#written.timeOf(number)
    return spans.some(({ from, to }) => from <= time && time <= to)
  }
}

/** Holes that only a line of another buffer parts are given as one. */
function describeHoles(holes: readonly Hole[]): string[] {
  const joined: { first: number; end: number; lines: number }[] = []
  for (const { first, end } of holes) {
    const last = joined.at(-1)
    if (last && first - last.end <= 2) Object.assign(last, { end, lines: last.lines + end - first })
    else joined.push({ first, end, lines: end - first })
  }
  return joined.map(({ first, end, lines }) => `    hole ${first} to ${end - 1}: ${lines}`)
}

interface Span {
  from: number
  to: number
}

/** An open gap says nothing of the past, and one without a start could excuse anything. */
const spansOf = (gaps: readonly Gap[]): Span[] =>
  gaps.flatMap(({ from, to }) => (from && to ? { from: Date.parse(from), to: Date.parse(to) } : []))
