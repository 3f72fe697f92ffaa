// Crashes that come as a document of their own: a dropbox entry, a tombstone, an ANR trace or an xCrash report.
import { countIn, countOf, fieldIn } from '../text/fields.ts'
import { anrReport, opensTrace } from './anr.ts'
import { javaMethodOf } from './frames.ts'
import { javaReport, THROWABLE } from './java.ts'
import { nativeReport, THREAD_NAME } from './native.ts'
import type { Report } from './report.ts'

export interface DocumentReport extends Report {
  /** As it is written, which may be without a zone. */
  time: string | null
  package: string | null
  versionCode: number | null
  versionName: string | null
  fingerprint: string | null
}

/** Crashlytics and the Play Console reword a trace a little. */
function asJavaPrints(line: string): string {
  return line
    .replace(/^(?:Fatal Exception:|Exception) (?=[\w$]+\.\S+)/, '')
    .replace(/^Caused by (?=\S)/, 'Caused by: ')
    .replace(/^(\s*at \S+) (?=\((?:\w+\.(?:java|kt)|Native [Mm]ethod|Unknown Source|SourceFile|unavailable))/, '$1')
}

/** A trace ends at the first blank line after its frames that no cause follows. */
function toItsEnd(lines: readonly string[]): string[] {
  const firstFrame = lines.findIndex(javaMethodOf)
  const goesOn = (index: number): boolean =>
    lines.slice(index, index + 30).some((next) => next.startsWith('Caused by: '))
  const end = lines.findIndex((line, index) => index > firstFrame && line.trim() === '' && !goesOn(index))
  return lines.slice(0, firstFrame < 0 || end < 0 ? undefined : end)
}

/** From the exception's heading on, whose message may have many lines. `isCertain` is for one that may have no frame. */
function thrownIn(lines: readonly string[], isCertain: boolean): string[] {
  const firstFrame = lines.findIndex(javaMethodOf)
  const isHeading = (line: string): boolean => /[.$]/.test(THROWABLE.exec(line.trim())?.[1] ?? '')
  const start = lines.findIndex((line, index) => isHeading(line) || index === firstFrame - 1)
  return start < 0 || (firstFrame < 0 && !isCertain) ? [] : toItsEnd(lines.slice(start))
}

const isFatalLine = (line: string): boolean => /FATAL EXCEPTION( IN SYSTEM PROCESS)?: /.test(line)
export const opensTombstone = (line: string): boolean => line.trimStart().startsWith('*** *** *** ')

/** The crashes in lines that have no log headers, as when they were pasted. With `mayBeBare`, a trace alone counts. */
export function parsePasted(lines: readonly string[], mayBeBare: boolean): DocumentReport[] {
  const starts = lines.flatMap((line, index) => (isFatalLine(line) || opensTombstone(line) ? index : []))
  if (starts.length === 0 && mayBeBare) starts.push(0)
  return starts.flatMap((start, index) => parseDocument(lines.slice(start, starts[index + 1])) ?? [])
}

/** `tag` is that of the dropbox entry, if it is one. null if the lines hold no crash. */
export function parseDocument(given: readonly string[], tag: string | null = null): DocumentReport | null {
  const lines = tag ? given : given.map(asJavaPrints)
  const head = lines
    .slice(0, 400)
    .map((line) => line.slice(0, 1000))
    .join('\n')
  const field = (pattern: RegExp): string | null => fieldIn(head, pattern)
  const declared = tag ?? field(/^Crash type: '(\w+)'/m)
  const isNative = declared ? /native|TOMBSTONE/.test(declared) : lines.slice(0, 400).some(opensTombstone)
  const isAnr = declared ? /anr|watchdog/.test(declared) : !isNative && lines.some(opensTrace)
  const fatal = lines.findIndex(isFatalLine)
  const java = (): Report | null => {
    if (fatal >= 0 && !declared) return javaReport(toItsEnd(lines.slice(fatal)), null)
    const text = thrownIn(lines, declared !== null).join('\n')
    return text ? { kind: 'java', process: null, pid: null, thread: field(THREAD_NAME), text } : null
  }
  const report = isNative ? nativeReport(lines) : isAnr ? anrReport(lines) : java()
  // Dropbox keeps the heading of an entry whose contents it has lost.
  if (!report || (report.text === '' && report.pid === null && report.process === null)) return null
  const [, name = null, code, version = null] = /^Package: (\S+)(?: v(\d+)(?: \((.*)\))?)?/m.exec(head) ?? []
  return {
    ...report,
    process: field(/^Process: ([^\s,]+)/m) ?? report.process ?? field(/>>> (.*) <<</),
    pid: report.pid ?? (countIn(head, /^(?:PID|pid): (\d+)/m) || null),
    time: field(
      /^(?:Timestamp: |Crash time: '|----- (?:Waiting Channels: )?pid \d+ at )(\d{4}-[\d-]+[T ][\d:.]+(?:[+-]\d{4})?)/m,
    ),
    package: name ?? field(/^App ID: '(.*)'/m),
    versionCode: countOf(code),
    versionName: version ?? field(/^App version: '(.*)'/m),
    fingerprint: field(/^Build(?: fingerprint)?: '?([^\s']+)/m),
  }
}
