// `dumpsys dropbox` (DropBoxManagerService.dump).
import { type DocumentReport, parseDocument } from './documents.ts'

export interface DropboxEntry {
  /** On the device's wall clock, to the second. */
  time: string
  tag: string
}

export const DROPBOX_RULE = '='.repeat(40)
export const isCrashTag = (tag: string): boolean =>
  /^(?:(?:data_app|system_app|system_server)_(?:crash|native_crash|anr|watchdog)|SYSTEM_TOMBSTONE)$/.test(tag)

export function parseDropboxHeading(line: string): DropboxEntry | null {
  const [, time, tag] = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(?:\.\d+)? (\S+) \(.*\)\s*$/.exec(line) ?? []
  return time && tag ? { time, tag } : null
}

/** The crashes in the output of `dumpsys dropbox --print`, each with its entry. */
export function parseDropbox(text: string): (DocumentReport & { entry: DropboxEntry })[] {
  return text.split(new RegExp(`^${DROPBOX_RULE}\\r*\\n`, 'm')).flatMap((part) => {
    const [heading = '', ...lines] = part.split(/(?<!\r)\r*\n/)
    const entry = parseDropboxHeading(heading)
    const report = entry && isCrashTag(entry.tag) && parseDocument(lines, entry.tag)
    return report ? { ...report, entry } : []
  })
}
