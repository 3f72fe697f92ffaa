import type { Level } from './levels.ts'

export const CRASH_LINE_TAGS: ReadonlySet<string> = new Set(['AndroidRuntime', 'ActivityManager', 'libc', 'DEBUG'])

/** RuntimeInit.java puts stars before it for system_server, and Samsung `!@` before those. */
export const JAVA_CRASH = /^(?:!@)?(?:\*\*\* )?FATAL EXCEPTION/

/** Whether this entry opens a crash's report. A long report goes on in further entries of the same thread and tag. */
export function opensCrashReport(level: Level, tag: string, message: string): boolean {
  if (level === 'F') return tag === 'libc' || tag === 'DEBUG'
  if (level !== 'E') return false
  if (tag === 'AndroidRuntime') return JAVA_CRASH.test(message)
  return tag === 'ActivityManager' && message.startsWith('ANR in ')
}

const FRAME = /^[ \t]*(?:at [^\s(]+ ?\(|#\d+ pc [0-9a-f]+ )/m
const ELIDED_FRAMES = /^[ \t]*\.\.\. \d+ more/

/** Whether the text holds a Java, JavaScript or native stack frame. */
export function hasStackFrames(text: string): boolean {
  return FRAME.test(text)
}

export function isStackLine(line: string): boolean {
  return FRAME.test(line) || ELIDED_FRAMES.test(line)
}
