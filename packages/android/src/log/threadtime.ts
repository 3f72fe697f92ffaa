import type { Level } from './levels.ts'

export interface ThreadtimeEntry {
  /** ISO 8601 on the device's wall clock. */
  time: string
  pid: number
  tid: number
  level: Level
  tag: string
  message: string
}

/** Shows control characters as their Unicode pictures, so that a terminal or an editor does not act on them. */
export function showControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, (control) => {
    const code = control.charCodeAt(0)
    if (code < 0x20) return String.fromCharCode(0x2400 + code)
    return code === 0x7f ? '\u2421' : `\\x${code.toString(16)}`
  })
}

export function messageLines(message: string): string[] {
  return showControls(message.replaceAll('\r\n', '\n')).split('\n')
}

/** `MM-DD hh:mm:ss.fff`, from an ISO time. A file's time that tells less stays as it is. */
export function shortTime(iso: string): string {
  return iso[10] === 'T' ? `${iso.slice(5, 10)} ${iso.slice(11, 23)}` : iso
}

export function threadtimeHeader({ time, pid, tid, level, tag }: ThreadtimeEntry): string {
  const shownTag = showControls(tag).replaceAll('\n', '\u240a')
  return `${shortTime(time)} ${String(pid).padStart(5)} ${String(tid).padStart(5)} ${level} ${shownTag.padEnd(8)}: `
}

/** As `logcat -v threadtime` prints an entry (liblog/logprint.cpp): each line of the message repeats the header. */
export function formatThreadtime(entry: ThreadtimeEntry): string {
  const header = threadtimeHeader(entry)
  return messageLines(entry.message)
    .map((line) => `${header}${line}\n`)
    .join('')
}
