// One line of a log saved as text: logcat's formats and their modifiers (liblog/logprint.cpp), and Android Studio's.
import type { Level } from '../log/levels.ts'
import { parseUserName } from '../system/uid.ts'

export interface SavedEntry {
  /** The time as it is written. */
  stamp: string | null
  pid: number | null
  tid: number | null
  uid: number | null
  level: Level
  tag: string
  message: string
  process: string | null
  /** How further lines of the message look: as they are, or indented under the first. */
  continues: 'plain' | 'indented' | null
}

const STAMP = String.raw`(?<stamp>(?:\d{4}-)?\d\d-\d\d \d\d:\d\d:\d\d[.,]\d{3,9}(?: [+-]\d{4})?|\d\d:\d\d:\d\d\.\d{3}|\d+\.\d{3,9})`
const LEVEL = '(?<level>[VDIWEFA])'
const UID = String.raw`(?:(?<uid>[\w.-]+): *)?`
/** Android Studio 1 wrote a small colon. */
const TAG_AND_MESSAGE = '(?<tag>.{0,200}?)[:\ufe55](?: (?<message>.*))?$'

const format = (source: string, continues: SavedEntry['continues'] = null) => ({
  pattern: new RegExp(`^${source}`, 's'),
  continues,
})

/** The commonest first. `tag` comes last, since it would also take what is `brief`. */
const FORMATS = [
  format(String.raw` *${STAMP} +(?:(?<uid>[\w.-]+):? +)?(?<pid>\d+) +(?<tid>\d+) ${LEVEL} ${TAG_AND_MESSAGE}`),
  format(
    String.raw`(?: *${STAMP}:? )?${LEVEL}/(?<tag>(?:(?!: ).){0,200}?)\( *${UID}(?<pid>\d+)\):(?: (?<message>.*))?$`,
  ),
  format(String.raw`\[ +${STAMP} +${UID}(?<pid>\d+): *(?<tid>0x[\da-f]+|\d+) ${LEVEL}/(?<tag>.*) \] *$`, 'plain'),
  format(String.raw`${STAMP} +(?<pid>\d+)-(?<tid>\d+)/(?<process>\S+) ${LEVEL}/${TAG_AND_MESSAGE}`, 'indented'),
  format(
    String.raw`${STAMP} +(?<pid>\d+)-(?<tid>\d+) +(?<tag>\S+) (?<process>\S{2,}) ${LEVEL}(?: (?<message>.*))?$`,
    'indented',
  ),
  format(
    String.raw`${STAMP} +(?<pid>\d+)(?:-(?<tid>\d+))? +(?<tag>\S.{0,99}?) +(?:(?<process>[^\s.]*\.\S*|\S+(?= {2,}[VDIWEFA] {2})) +)?${LEVEL}(?: {2}(?<message>.*)| ?)$`,
    'indented',
  ),
  format(String.raw`${LEVEL}\( *${UID}(?<pid>\d+)\) (?<message>.*) {2}\((?<tag>.{0,200})\)$`),
  format(String.raw`${LEVEL}\( *${UID}(?<pid>\d+): *(?<tid>\d+)\)(?: (?<message>.*))?$`),
  format(`${LEVEL}/${TAG_AND_MESSAGE}`, 'indented'),
]

export function parseLogLine(line: string): SavedEntry | null {
  for (const { pattern, continues } of FORMATS) {
    const found = pattern.exec(line)?.groups
    if (!found) continue
    const { stamp = null, pid, tid, uid, level, tag = '', message = '', process = '?' } = found
    return {
      stamp,
      pid: pid === undefined ? null : Number(pid),
      tid: tid === undefined ? null : Number(tid),
      uid: uid === undefined ? null : parseUserName(uid),
      level: level === 'A' ? 'F' : (level as Level),
      tag: tag.trim(),
      message,
      process: /^(\?|pid-\d+)$/.test(process) ? null : process,
      continues,
    }
  }
  // A web page turns padding into spaces that do not break.
  return line.includes('\u00a0') ? parseLogLine(line.replaceAll('\u00a0', ' ')) : null
}
