// Puts crash reports together from log entries, among which those of other threads and other crashes may lie.
import { CRASH_LINE_TAGS, JAVA_CRASH } from '../log/crash-lines.ts'
import type { Level } from '../log/levels.ts'
import { isAppUid } from '../system/uid.ts'
import { anrReport } from './anr.ts'
import { javaReport } from './java.ts'
import { nativeReport } from './native.ts'
import type { CrashKind, Report } from './report.ts'
import { CUT_MARK, MAX_REPORT_CHARS } from './size-limit.ts'

/** A StackOverflowError prints about 1,000 frames. */
const MAX_LINES = 3000
const MAX_OPEN = 200
/** The parts of one message follow at once. debuggerd needs time to unwind before it writes. */
const PATIENCE_MS = { java: 2000, anr: 2000, native: 60_000 }
/** Android 17 gives the parent's pid too. */
const CRASHED_THREAD = /^pid: \d+, (?:ppid: \d+, )?tid: (\d+),/m

export interface CrashLine {
  time: number | null
  pid: number | null
  tid: number | null
  uid?: number | null
  level: Level
  tag: string
  message: string
}

/** `first` is the entry at which the report starts. */
export interface LoggedReport<Line> extends Report {
  first: Line
}

interface Draft<Line> {
  kind: CrashKind
  first: Line
  lines: string[]
  chars: number
  lastTime: number | null
  /** For libc's line and debuggerd's dump, which come from two processes: the thread that crashed. */
  victim: string | null
  isChanged: boolean
}

function openedKind({ level, tag, message, uid }: CrashLine): CrashKind | null {
  if (tag === 'AndroidRuntime') return JAVA_CRASH.test(message) ? 'java' : null
  // Any app can use any tag.
  if (tag === 'ActivityManager') return message.startsWith('ANR in ') && !isAppUid(uid ?? 0) ? 'anr' : null
  if (tag === 'libc') return level === 'F' && message.startsWith('Fatal signal ') ? 'native' : null
  return message.startsWith('*** *** ***') ? 'native' : null
}

/** For a report whose first lines have been overwritten, or were not pasted. */
function headlessKind({ tag, message }: CrashLine): CrashKind | null {
  if (tag === 'AndroidRuntime') return /^Process: \S+, PID: \d/.test(message) ? 'java' : null
  return tag === 'DEBUG' && CRASHED_THREAD.test(message) ? 'native' : null
}

function reportOf<Line extends CrashLine>({ kind, first, chars, lines: kept }: Draft<Line>): LoggedReport<Line>[] {
  const isCut = kept.length > MAX_LINES || chars > MAX_REPORT_CHARS
  const lines = isCut ? [...kept.slice(0, MAX_LINES), CUT_MARK] : kept
  const report =
    kind === 'java' ? javaReport(lines, first.pid) : kind === 'anr' ? anrReport(lines) : nativeReport(lines)
  return report ? [{ ...report, pid: report.pid ?? (first.tag === 'libc' ? first.pid : null), first }] : []
}

export class CrashAssembler<Line extends CrashLine> {
  /** By writer, the oldest first. */
  readonly #open = new Map<string, Draft<Line>>()
  #closed: Draft<Line>[] = []

  add(entry: Line): void {
    const { level, tag, message, time } = entry
    // Before Android 6, debuggerd logged at the info level.
    if (!CRASH_LINE_TAGS.has(tag) || (level !== 'E' && level !== 'F' && !(tag === 'DEBUG' && level === 'I'))) return
    for (const [key, { kind, lastTime }] of this.#open) {
      const isOld = time !== null && lastTime !== null && Math.abs(time - lastTime) > PATIENCE_MS[kind]
      if (isOld || this.#open.size > MAX_OPEN) this.#close(key)
    }
    const writer = `${tag} ${entry.pid} ${entry.tid}`
    const kind = openedKind(entry) ?? (this.#open.has(writer) ? null : headlessKind(entry))
    if (kind) {
      this.#close(writer)
      const victim = tag === 'libc' ? (/ in tid (\d+) /.exec(message)?.[1] ?? String(entry.tid)) : null
      this.#open.set(writer, { kind, first: entry, lines: [], chars: 0, lastTime: time, victim, isChanged: true })
    }
    const draft = this.#open.get(writer)
    if (!draft || (tag === 'libc' && !kind)) return
    draft.chars += message.length
    if (draft.chars <= MAX_REPORT_CHARS)
      draft.lines.push(...message.split('\n', Math.max(0, MAX_LINES + 1 - draft.lines.length)))
    Object.assign(draft, { lastTime: time, isChanged: true })
    const victim = tag === 'DEBUG' && CRASHED_THREAD.exec(message)?.[1]
    if (victim) this.#absorbSignal(draft, victim)
  }

  /** The reports that can get no further line. With `all`, the log has ended. */
  takeClosed(all = false): LoggedReport<Line>[] {
    if (all) for (const key of this.#open.keys()) this.#close(key)
    return this.#closed.splice(0).flatMap(reportOf)
  }

  /**
   * For a live log, where nothing marks a report's end: all that have changed, so one that grows is given again.
   * libc's line alone is held back while `isPatient`, since its backtrace is usually on the way.
   */
  takeChanged(isPatient: boolean): LoggedReport<Line>[] {
    const open = [...this.#open.values()].filter(({ victim }) => !(isPatient && victim))
    const changed = [...this.#closed.splice(0), ...open].filter(({ isChanged }) => isChanged)
    for (const draft of changed) draft.isChanged = false
    return changed.flatMap(reportOf)
  }

  get isHoldingBack(): boolean {
    return this.#open.values().some(({ victim, isChanged }) => victim && isChanged)
  }

  #absorbSignal(dump: Draft<Line>, victim: string): void {
    const [key, signal] = this.#open.entries().find(([, draft]) => draft.victim === victim) ?? []
    if (!key || !signal) return
    this.#open.delete(key)
    dump.first = signal.first
    dump.lines = [...signal.lines, ...dump.lines].slice(0, MAX_LINES + 1)
  }

  #close(key: string): void {
    const draft = this.#open.get(key)
    if (draft) this.#closed.push(draft)
    this.#open.delete(key)
  }
}
