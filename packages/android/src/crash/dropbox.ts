// `dumpsys dropbox` (DropBoxManagerService.dump).
import { asciiDigits } from '../text/digits.ts'
import { type DocumentReport, parseDocument } from './documents.ts'

export interface DropboxEntry {
  /** On the device's wall clock, to the second. */
  time: string
  tag: string
}

export interface ListedDropboxEntry extends DropboxEntry {
  /** In the digits of the device's locale, in which dumpsys has to be asked for it. */
  printedTime: string
  /** Only the heading is left, since dropbox was over its quota. */
  isLost: boolean
}

const HEADING = /^(\p{Nd}{4}(?:-\p{Nd}{2}){2} \p{Nd}{2}(?::\p{Nd}{2}){2})(?:\.\p{Nd}+)? (\S+) \(.*\)\s*$/u

export const DROPBOX_RULE = '='.repeat(40)
/** Text that was copied from a terminal may be padded with spaces. */
export const isDropboxRule = (line: string): boolean => line.trimEnd() === DROPBOX_RULE
export const isCrashTag = (tag: string): boolean =>
  /^(?:(?:data_app|system_app|system_server)_(?:crash|native_crash|anr|watchdog)|SYSTEM_TOMBSTONE)$/.test(tag)

export function parseDropboxHeading(line: string): DropboxEntry | null {
  const [, time, tag] = HEADING.exec(line) ?? []
  return time && tag ? { time: asciiDigits(time), tag } : null
}

/** The entries in the output of `dumpsys dropbox`, the oldest first. */
export function parseDropboxList(text: string): ListedDropboxEntry[] {
  return text.split('\n').flatMap((line) => {
    const entry = parseDropboxHeading(line)
    const printedTime = HEADING.exec(line)?.[1]
    return entry && printedTime ? { ...entry, printedTime, isLost: line.includes('(contents lost)') } : []
  })
}

/** The entries in the output of `dumpsys dropbox --print`, each with its lines. */
export function parseDropboxTexts(text: string): { entry: DropboxEntry; lines: string[] }[] {
  return text.split(new RegExp(`^${DROPBOX_RULE}\\r*\\n`, 'm')).flatMap((part) => {
    const [heading = '', ...lines] = part.split(/(?<!\r)\r*\n/)
    const entry = parseDropboxHeading(heading)
    return entry ? { entry, lines } : []
  })
}

/** The crashes in the output of `dumpsys dropbox --print`, each with its entry. */
export function parseDropbox(text: string): (DocumentReport & { entry: DropboxEntry })[] {
  return parseDropboxTexts(text).flatMap(({ entry, lines }) => {
    const report = isCrashTag(entry.tag) && parseDocument(lines, entry.tag)
    return report ? { ...report, entry } : []
  })
}
