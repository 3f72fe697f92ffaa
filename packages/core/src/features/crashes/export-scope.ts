// What of a crash's story may leave this computer. A device's log has every app's data, and a bug report needs one app's.
import { isAppUid } from '@droiddeck/android'
import type { Row } from '../logs/service.ts'
import type { Note } from '../timeline/service.ts'
import type { StoredCrash } from './issues.ts'
import type { Story } from './story.ts'

type Entry = Extract<Row, { kind: 'entry' }>
type CrashedProcess = Pick<StoredCrash, 'pid' | 'process' | 'package'>

/** For the daemons that start and kill apps, and for a saved file, which seldom names system_server. */
const SYSTEM_TAG =
  /^(?:Activity(?:Task)?Manager|WindowManager|InputDispatcher|Zygote|lowmemorykiller|lmkd|tombstoned|libprocessgroup|[aw]m_\w+)$/
/**
 * What stands before a launched URL: in an intent, in a task's description, and in the events wm_create_activity and
 * wm_new_intent, which list the component, the action and the type first.
 */
const BEFORE_URL = /\bdat=|\bcapturedLink=|\/[\w.$]+,(?:NULL|\w+\.[\w.]+),[^\s,]*,/
/** The scheme, any user and password, and the host. */
const ORIGIN = /([\w+.-]+:)(?:(\/\/)(?:[^\s/?#]*@)?([^\s/?#]*))?/
/** An intent prints its URL decoded, so the rest may have spaces. It ends at the intent's next field or brace. */
const REST = /\S*(?:(?<!\}) (?!\w+=|\(has |\})\S+)*/
const LAUNCHED_URL = new RegExp(`(${BEFORE_URL.source})${ORIGIN.source}(${REST.source})`, 'g')
const ADBD_LINE = /^(.*? [VDIWEF] adbd *: )[\s\S]*/

const isBySystem = ({ process, uid, tag }: Entry): boolean =>
  process === 'system_server' || (SYSTEM_TAG.test(tag) && (uid === null || !isAppUid(uid)))

/** `com.example.notes.pro` is another app than `com.example.notes`. */
function mentions({ message }: Entry, { pid, process, package: name }: CrashedProcess): boolean {
  const hasName = message.match(/\w+(?:\.\w+)*/g)?.some((word) => word === name || word === process)
  return hasName || [...message.matchAll(/\b(?:pid|process)[ :=]+(\d+)/gi)].some(([, named]) => Number(named) === pid)
}

/** The entries of the report itself. A native one is written by a helper process, which names the crashed pid once. */
function reportEntries({ rows, crashSeq }: Story, { pid }: CrashedProcess): Entry[] {
  const entries = rows.filter((row) => row.kind === 'entry').filter(({ seq }) => seq >= crashSeq)
  const dump = entries.filter(({ tag }) => tag === 'DEBUG')
  const heading = dump.find(({ message }) => new RegExp(`^pid: ${pid},`, 'm').test(message))
  return [...entries.filter(({ seq }) => seq === crashSeq), ...dump.filter((entry) => entry.pid === heading?.pid)]
}

function isAboutApp(row: Row, crash: CrashedProcess): boolean {
  if (row.kind === 'gap' || row.kind === 'cleared') return true
  if (row.package !== null && row.package === crash.package) return true
  if (row.pid !== null && row.pid === crash.pid) return true
  return row.kind === 'entry' && isBySystem(row) && mentions(row, crash)
}

function withoutLaunchedUrls(text: string): string {
  return text.replace(
    LAUNCHED_URL,
    (_, before, scheme, slashes = '', host = '', rest) => `${before}${scheme}${slashes}${host}${rest && '…'}`,
  )
}

/** adbd logs the commands that callers ran, and the system logs the URLs that they launched. */
export function withoutCallersInput(row: Row): Row[] {
  if (row.kind !== 'entry') return [row]
  return row.tag === 'adbd' ? [] : [{ ...row, message: withoutLaunchedUrls(row.message) }]
}

/** A note quotes its row, and so whatever `withoutCallersInput` takes out of that row. */
export function withoutQuotedInput(note: Note): Note {
  return { ...note, line: note.line && withoutLaunchedUrls(note.line.replace(ADBD_LINE, '$1…')) }
}

/** `withheld` counts the entries that it takes out. */
export function exportedStory<Full extends Story>(
  story: Full,
  crash: CrashedProcess,
  withOtherApps: boolean,
): Full & { withheld: number } {
  const report = new Set<Row>(reportEntries(story, crash))
  const rows = story.rows
    .filter((row) => withOtherApps || report.has(row) || isAboutApp(row, crash))
    .flatMap(withoutCallersInput)
  const entriesIn = (some: readonly Row[]): number => some.filter(({ kind }) => kind === 'entry').length
  return { ...story, rows, withheld: entriesIn(story.rows) - entriesIn(rows) }
}

/** A note on a row quotes that row, so it goes only where the row goes. */
export function exportedNotes(notes: readonly Note[], lines: ReadonlySet<string>, name: string | null): Note[] {
  const isKept = ({ line, package: owner }: Note): boolean =>
    line === null || lines.has(line) || (owner !== null && owner === name)
  return notes.map(withoutQuotedInput).filter(isKept)
}
