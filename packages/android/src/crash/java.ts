// The text of Throwable.printStackTrace.
import { countOf } from '../text/fields.ts'
import { isAppFrame, javaMethodOf, stableMessage, stableMethod } from './frames.ts'
import type { Parser, Report } from './report.ts'

const MARKED_FRAMES = 3
const MISSING = /^java\.lang\.(UnsatisfiedLink|NoClassDefFound|NoSuchMethod|NoSuchField)Error$/

interface Throwable {
  exception: string | null
  message: string
  frames: string[]
}

export const THROWABLE = /^([\p{L}\p{N}_$.]+)(?::(?: (.*))?)?$/su

/** RuntimeInit.logUncaught. `writer` is the pid that logged it, where that is known. */
export function javaReport(lines: readonly string[], writer: number | null): Report | null {
  const [, isSystem, thread = null] = /FATAL EXCEPTION( IN SYSTEM PROCESS)?: (.*)/.exec(lines[0] ?? '') ?? []
  const start = lines[0]?.startsWith('Process: ') ? 0 : 1
  const [heading, process = null, pid] = /^(?:Process: (\S+), )?PID: (\d+)/.exec(lines[start]?.trim() ?? '') ?? []
  if (pid && writer !== null && Number(pid) !== writer) return null
  const body = lines.slice(heading ? start + 1 : start)
  // What went wrong while the crash was being reported is not the crash.
  const end = body.findIndex((line) => /^(Error reporting crash|Couldn't report crash)/.test(line))
  return {
    kind: 'java',
    process: isSystem ? 'system_server' : process,
    pid: countOf(pid) || writer,
    // Android Studio puts a link to its assistant after the name.
    thread: thread?.replace(/ \((?:Ask Gemini|Ask Studio Bot|(?:Explain|Fix) with AI)\)$/, '').trim() ?? null,
    text: (end < 0 ? body : body.slice(0, end)).join('\n').trim(),
  }
}

function throwableOf(heading: string): Throwable {
  const [, exception = null, message = exception ? '' : heading] = THROWABLE.exec(heading) ?? []
  return { exception, message, frames: [] }
}

const indentOf = (line: string): number => line.length - line.trimStart().length

/** The exception and then its causes. Suppressed exceptions, and their causes, are indented, and are not among them. */
function chainOf([heading = '', ...lines]: string[]): [Throwable, ...Throwable[]] {
  let current = throwableOf(heading.trim())
  const chain: [Throwable, ...Throwable[]] = [current]
  let suppressedAt: number | null = null
  for (const line of lines) {
    const text = line.trim()
    if (text.startsWith('Suppressed: ')) suppressedAt = Math.min(suppressedAt ?? Infinity, indentOf(line))
    else if (text.startsWith('Caused by: ') && indentOf(line) < (suppressedAt || Infinity)) {
      suppressedAt = null
      current = throwableOf(text.slice('Caused by: '.length))
      chain.push(current)
    } else if (suppressedAt !== null) continue
    else if (javaMethodOf(line)) current.frames.push(text)
    else if (current.frames.length === 0 && !/^\.\.\. \d+ more$/.test(text)) current.message += `\n${line}`
  }
  return chain
}

/** React Native throws every JavaScript error from one place, with the real error and its frames in the message. */
function scriptMarks(message: string): (string | null)[] {
  const [error = '', stack = message] = message.includes(', stack:\n') ? message.split(', stack:\n') : [message]
  const names = stack
    .split('\n')
    .flatMap((line) => /^\s*(?:at (\S+) \(|([^\s@]+)@)/.exec(line)?.slice(1).join('') ?? [])
  return [stableMessage(error.replace(/, js engine: \w+/, '')), ...names.slice(0, MARKED_FRAMES)]
}

const methodsOf = (frames: string[]): string[] => [
  ...new Set(frames.map((frame) => stableMethod(javaMethodOf(frame) ?? ''))),
]

function marksOf({ exception, message, frames }: Throwable, own: string[], app: string | null): (string | null)[] {
  if (/Javascript|JSException/.test(exception ?? '')) return scriptMarks(message)
  // What is missing from the build is the cause, whoever needed it first.
  if (MISSING.test(exception ?? '') && message)
    return [message.slice(0, 300).replace(/(?<![\w.])\/[^\s"]*\/|[\n([].*/gs, '')]
  // Which frame of the cycle overflows is chance.
  if (exception === 'java.lang.StackOverflowError') {
    const cycle = [...Map.groupBy(frames, javaMethodOf).values()].flatMap((same) => same.slice(1, 2))
    return methodsOf(cycle.length > 0 ? cycle : frames)
      .sort()
      .slice(0, MARKED_FRAMES)
  }
  if (own.length === 0) return [stableMessage(message), ...methodsOf(frames).slice(0, MARKED_FRAMES)]
  // Other messages may hold any data. This one is the runtime's, and tells two null references in one method apart.
  const member = /^Attempt to [a-z ]+ '\S+ ([^'(]+)/.exec(message)?.[1]
  const thrower = frames[0] && !isAppFrame(frames[0], app) ? methodsOf(frames.slice(0, 1)) : []
  return [member ? stableMethod(member) : null, ...thrower, ...methodsOf(own).slice(0, MARKED_FRAMES)]
}

export const parseJava: Parser = (lines, app) => {
  const chain = chainOf(lines)
  const [outer] = chain
  // Binder adds the other process's frames as a last cause. They say where it refused, not who asked.
  const local = chain.filter(({ message }) => !message.startsWith('Remote stack trace')).reverse()
  const [cause = outer] = local
  const own = local.flatMap(({ frames }) => frames.filter((frame) => isAppFrame(frame, app)))
  return {
    exception: outer.exception,
    message: outer.message.trim() || null,
    rootCause: chain.at(-1)?.exception ?? null,
    topFrame: outer.frames[0]?.slice('at '.length) ?? null,
    stack: lines.map((line) => line.trim()).filter(Boolean),
    culprit: own[0]?.slice('at '.length) ?? null,
    marks: [cause.exception, ...marksOf(cause, own, app)],
  }
}
