// Asks several logs side by side, and keeps one's failure from the others.
import type { LogStore, SearchResult } from '../logs/index.ts'
import { checkCursorFits } from './cursors.ts'
import { waitAmongSeveral } from './patience.ts'
import { type LogRequest, type Scope, type Start, scopeOf, startOf } from './scope.ts'
import {
  errorOf,
  type Failure,
  failureOf,
  holding,
  type LogContext,
  type SelectedLog,
  type Selection,
} from './selection.ts'

export type Matches = Pick<SearchResult, 'total' | 'gaps'>

export interface Answer<Found> extends Start {
  log: SelectedLog
  scope: Scope
  found: Found
}

export interface Answers<Found> {
  answers: Answer<Found>[]
  failures: Failure[]
}

export interface Reading<Found> {
  request: LogRequest
  /** An answer of "none" waits until the device has confirmed that nothing is on its way. */
  confirmsNone: boolean
  ask(store: LogStore, scope: Scope, fromSeq: number): Promise<Found>
}

/** It throws if no log answers. */
export async function readEach<Found extends Matches>(
  { services: { logs, config } }: LogContext,
  selection: Selection,
  { request, confirmsNone, ask }: Reading<Found>,
  signal: AbortSignal,
): Promise<Answers<Found>> {
  const { store } = logs
  const isAlone = selection.logs.length + selection.failures.length === 1

  const readOne = (log: SelectedLog): Promise<{ answer: Answer<Found>; failure: Failure | null }> =>
    holding(logs, log, async (source) => {
      const scope = await scopeOf(store, log, source, request)
      if (isAlone && request.after) checkCursorFits(request.after, [scope.logId])
      let failure: Failure | null = null
      const waitUntil = async (completeness: 'caught-up' | 'confirmed'): Promise<void> => {
        if (!log.device || failure) return
        if (isAlone) return void (await store.waitUntil(source, completeness, signal))
        const wait = { completeness, maxMs: config.timeoutMs / 3 }
        await waitAmongSeveral({ config, logs }, source, wait, signal).catch((cause: unknown) => {
          failure = failureOf(log.serial, cause)
        })
      }
      await waitUntil('caught-up')
      const start = await startOf(store, scope, isAlone, signal)
      const { endSeq } = await store.status(source)
      let found = await ask(store, scope, start.fromSeq)
      if (found.total === 0 && confirmsNone && log.device) {
        await waitUntil('confirmed')
        const fromSeq = Math.max(endSeq, start.fromSeq)
        const later = await store.search(source, { where: scope.where, fromSeq, limit: 1, take: 'oldest' }, signal)
        const isNew = ({ cursor, reason }: SearchResult['gaps'][number]): boolean =>
          cursor !== null || !found.gaps.some((known) => known.reason === reason)
        if (later.total > 0 || later.gaps.some(isNew)) found = await ask(store, scope, start.fromSeq)
      }
      return { answer: { ...start, log, scope, found }, failure }
    })

  const outcomes = await Promise.all(
    selection.logs.map((log) =>
      readOne(log).catch((cause: unknown) => {
        if (isAlone) throw cause
        return { answer: null, failure: failureOf(log.serial, cause) }
      }),
    ),
  )
  signal.throwIfAborted()
  const answers = outcomes.flatMap(({ answer }) => answer ?? [])
  const failures = [...selection.failures, ...outcomes.flatMap(({ failure }) => failure ?? [])]
  if (answers.length === 0) throw errorOf(failures)
  if (request.after && failures.length === 0)
    checkCursorFits(
      request.after,
      answers.map(({ scope }) => scope.logId),
    )
  return { answers, failures }
}
