// A report's file has only English. The store keeps its messages, so that the panel can show it in any language.
import { decodeMessages, encodeMessages, Message } from '@droiddeck/messages'
import type { HealthReport } from './report.ts'

type StoredMessage = [path: string[], message: Message]

function messagesIn(value: unknown, path: string[]): StoredMessage[] {
  if (value instanceof Message) return [[path, value]]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, field]) => messagesIn(field, [...path, key]))
}

/** Gives JSON. `issues` is left out, since it repeats the findings' messages for programs. */
export function messagesOf({ issues: _, ...report }: HealthReport): string {
  return JSON.stringify(encodeMessages(messagesIn(report, [])))
}

/** Puts each message back where the file has its English. Where someone has edited the file, the file's text stands. */
export function restoreMessages(report: HealthReport, json: string): void {
  for (const [path, message] of decodeMessages<StoredMessage[]>(JSON.parse(json))) {
    const key = path.at(-1) ?? ''
    const parent = Object(path.slice(0, -1).reduce<unknown>((value, step) => Object(value)[step], report))
    if (parent[key] === message.english) parent[key] = message
  }
}
