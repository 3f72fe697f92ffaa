import { isStackLine } from './crash-lines.ts'

export interface CrashReport {
  kind: 'java' | 'native' | 'anr'
  process: string | null
  pid: number | null
  thread: string | null
  exception: string | null
  signal: string | null
  message: string | null
  rootCause: string | null
  topFrame: string | null
  stack: string[]
}

const THROWABLE = /^(?:Caused by: )?((?:[\w$]+\.)+[\w$]+|[\w$]+)(?:: (.*))?$/

/** Reads the text of one report, as RuntimeInit, debuggerd or ActivityManager logs it. null if it is none of theirs. */
export function parseCrashReport(text: string): CrashReport | null {
  const lines = text.split('\n')
  const first = (pattern: RegExp): string | null => pattern.exec(text)?.[1] ?? null
  const stack = lines.filter((line) => isStackLine(line) || line.startsWith('Caused by: ')).map((line) => line.trim())
  const none = { thread: null, exception: null, signal: null, message: null, rootCause: null }
  const frames = { topFrame: stack[0]?.replace(/^at /, '') ?? null, stack }

  const thread = first(/^(?:\*\*\* )?FATAL EXCEPTION[^:\n]*: (.*)/m)
  if (thread !== null) {
    const heading = lines.findIndex((line) => line.includes('FATAL EXCEPTION'))
    const thrown = lines.slice(heading + 1).find((line) => !/^(Process|PID): /.test(line))
    const [, exception = null, message = null] = THROWABLE.exec(thrown ?? '') ?? []
    const rootCause = THROWABLE.exec(lines.findLast((line) => line.startsWith('Caused by: ')) ?? '')?.[1] ?? exception
    const [process, pid] = [first(/^Process: (\S+),/m), Number(first(/PID: (\d+)/)) || null]
    return { kind: 'java', process, pid, ...none, thread, exception, message, rootCause, ...frames }
  }
  const signal = first(/signal \d+ \((SIG\w+)\)/)
  if (signal) {
    const pid = Number(first(/^pid: (\d+),/m) ?? first(/, pid (\d+) \(/)) || null
    const name = first(/, name: (.*?) +>>>/) ?? first(/ in tid \d+ \((.*?)\)/)
    const message = first(/^Abort message: '(.*?)'?$/m) ?? first(/^Cause: (.*)/m)
    return { kind: 'native', process: first(/>>> (.*) <<</), pid, ...none, thread: name, signal, message, ...frames }
  }
  const process = first(/^ANR in (\S+)/m)
  const pid = Number(first(/^PID: (\d+)/m)) || null
  return process ? { kind: 'anr', process, pid, ...none, message: first(/^Reason: (.*)/m), ...frames } : null
}
