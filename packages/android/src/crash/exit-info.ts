// `dumpsys activity exit-info` (ApplicationExitInfo.dump), from Android 11.
import type { CrashKind, Report } from './crash.ts'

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

export function parseExitInfo(text: string): Exit[] {
  return text.split(/^ *package: /m).flatMap((section, index) =>
    section.split(/^ *ApplicationExitInfo #/m).flatMap((block): Exit[] => {
      const field = (pattern: RegExp): string | undefined => pattern.exec(block)?.[1]
      const [time, pid, process] = [field(/timestamp=(\S+ [\d:.]+)/), field(/\bpid=(\d+)/), field(/process=(\S+)/)]
      const [, reason, reasonName = ''] = /\breason=(\d+) \((.*?)\)(?= \w+=|\s*$)/m.exec(block) ?? []
      if (!time || !pid || !process || !reason) return []
      const description = field(/description=(.*?)(?: state=.*)?\r*$/m)
      const name = index > 0 ? (/^\S+/.exec(section)?.[0] ?? null) : null
      const exit = { package: name, process, pid: Number(pid), time, reason: Number(reason), reasonName }
      const importance = Number(field(/\bimportance=(\d+)/)) || null
      return [{ ...exit, importance, description: !description || description === 'null' ? null : description }]
    }),
  )
}

/** null for an exit that is no crash. */
export function exitReport({ reason, description, process, pid, time }: Exit): (Report & { time: string }) | null {
  const kind = KINDS[reason]
  const said = description?.replace(/^(bg anr|user request after error):? ?/, '')
  return kind ? { kind, process, pid, thread: null, time, text: kind === 'anr' && said ? `Reason: ${said}` : '' } : null
}
