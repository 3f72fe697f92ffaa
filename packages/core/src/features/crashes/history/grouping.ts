// Which issue a crash belongs to, and what a new issue is called.
import { hash } from 'node:crypto'
import {
  appOf,
  CRASH_KIND_NAMES,
  type Crash,
  type CrashKind,
  crashOf,
  type Report,
  strippedLocation,
  withoutAddresses,
} from '@droiddeck/android'
import type { Text } from '@droiddeck/messages'
import type { Store } from '../../../kernel/store/store.ts'
import { readTrace } from './traces.ts'

/** Of an issue's traces, so many are compared with a new crash in a stripped library. */
const COMPARED_TRACES = 200

export interface TitleColumns {
  kind: CrashKind
  title: string
  /** Set where the crash named no exception and no signal. `title` then has the kind's English, for searches. */
  isTitledByKind: number
}

/** A row of `issues` as it is shown. */
export function withTitle<Row extends TitleColumns>(row: Row): Omit<Row, 'title' | 'isTitledByKind'> & { title: Text } {
  const { title, isTitledByKind, ...others } = row
  return { ...others, title: isTitledByKind ? CRASH_KIND_NAMES[row.kind] : title }
}

/** Up to 0.3.0, all crashes in a stripped library were one issue. That issue keeps the addresses which it has. */
function issueIdOf(store: Store, report: Report, signature: string, simulated: boolean): string {
  const idOf = (text: string): string => hash('sha256', `${simulated} ${text}`).slice(0, 10)
  if (withoutAddresses(signature) === signature) return idOf(signature)
  const issue = idOf(withoutAddresses(signature))
  const traces = store.all<{ trace: string }>(
    `SELECT DISTINCT trace FROM crashes WHERE issue = :issue ORDER BY occurredAt DESC LIMIT ${COMPARED_TRACES}`,
    { issue },
  )
  const hasSignature = traces.some(
    ({ trace }) => crashOf({ ...report, text: readTrace(store, trace) }, null).signature === signature,
  )
  return hasSignature ? issue : idOf(signature)
}

function descriptionOf(
  crash: Crash,
): Record<'title' | 'isTitledByKind' | 'message' | 'culprit', string | number | null> {
  const { kind, process, rootCause, exception, signal, message, culprit, topFrame, stack } = crash
  const cause = rootCause === 'android.os.RemoteException' ? exception : rootCause
  const prefix = `Caused by: ${cause}: `
  const causeMessage = stack.findLast((line) => line.startsWith(prefix))?.slice(prefix.length) ?? message
  const location = kind === 'native' ? strippedLocation(stack, appOf(process)) : null
  const title = cause ?? signal
  return {
    title: title ?? String(CRASH_KIND_NAMES[kind]),
    isTitledByKind: Number(title === null),
    message: causeMessage?.split('\n')[0]?.slice(0, 500) ?? null,
    culprit: location ?? culprit ?? (causeMessage && kind === 'java' ? null : topFrame),
  }
}

/** Gives the issue's id, and stores the issue if it is new. `name` is the package. */
export function issueFor(store: Store, report: Report, name: string | null, simulated: boolean): string {
  const crash = crashOf(report, null)
  const { kind, signature } = crash
  const id = issueIdOf(store, report, signature, simulated)
  store.run(
    `INSERT INTO issues (id, signature, kind, package, title, isTitledByKind, message, culprit)
     VALUES (:id, :signature, :kind, :name, :title, :isTitledByKind, :message, :culprit)
     ON CONFLICT DO UPDATE SET movedTo = NULL, message = coalesce(message, :message) WHERE movedTo IS NOT NULL`,
    { id, signature, kind, name, ...descriptionOf(crash) },
  )
  return id
}

/** Describes an issue by another of its crashes. */
export function describeAgain(store: Store, id: string, report: Report): void {
  store.run(
    'UPDATE issues SET title = :title, isTitledByKind = :isTitledByKind, message = :message, culprit = :culprit WHERE id = :id',
    { id, ...descriptionOf(crashOf(report, null)) },
  )
}
