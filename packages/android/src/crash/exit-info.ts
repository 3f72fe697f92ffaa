// `dumpsys activity exit-info` (ApplicationExitInfo.dump), from Android 11.
import { asciiDigits } from '../text/digits.ts'
import { countIn, fieldIn } from '../text/fields.ts'
import type { CrashKind, Report } from './report.ts'

export interface Exit {
  package: string | null
  process: string
  pid: number
  /** On the device's wall clock. */
  time: string
  /** ApplicationExitInfo's REASON_ constants. */
  reason: number
  reasonName: string
  description: string | null
  /** RunningAppProcessInfo's IMPORTANCE_ constants. */
  importance: number | null
}

export const LOW_MEMORY = 3
export const IMPORTANCE_CACHED = 400
const KINDS: Record<number, CrashKind> = { 4: 'java', 5: 'native', 6: 'anr' }

function exitIn(block: string, name: string | null): Exit | null {
  const time = fieldIn(block, /timestamp=(\S{1,20} [\p{Nd}:.]+)/u)
  const process = fieldIn(block, /process=(\S+)/)
  const pid = countIn(block, /\bpid=(\d+)/)
  const [, reason, reasonName = ''] = /\breason=(\d{1,9}) \((.{0,100}?)\)(?= \w+=|\s*$)/m.exec(block) ?? []
  if (!time || pid === null || !process || !reason) return null
  const description = fieldIn(block, /description=(.*?)(?: state=|$)/m)
  return {
    package: name,
    process,
    pid,
    time: asciiDigits(time),
    reason: Number(reason),
    reasonName,
    importance: countIn(block, /\bimportance=(\d+)/) || null,
    description: !description || description === 'null' ? null : description,
  }
}

export function parseExitInfo(text: string): Exit[] {
  return text.split(/^ *package: /m).flatMap((section, index) => {
    const name = index > 0 ? fieldIn(section, /^(\S{1,255})/) : null
    return section.split(/^ *ApplicationExitInfo #/m).flatMap((block) => exitIn(block, name) ?? [])
  })
}

/** null for an exit that is no crash. */
export function exitReport({ reason, description, process, pid, time }: Exit): (Report & { time: string }) | null {
  const kind = KINDS[reason]
  const anrReason = description?.replace(/^(bg anr|user request after error):? ?/, '')
  return kind
    ? { kind, process, pid, thread: null, time, text: kind === 'anr' && anrReason ? `Reason: ${anrReason}` : '' }
    : null
}
