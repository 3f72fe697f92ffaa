import { useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { sleep } from '../../backend/client.ts'
import { type Failure, failureOf } from '../../backend/failure.ts'
import type { RowKey } from './list/row-key.ts'
import { callsFor, type ListWindow, type View, type ViewEnd, type WindowRequest } from './log-calls.ts'

/** Where the list is to be. A new object is a new request, even with the same values. */
export interface Target {
  at: WindowRequest['at']
  /** `keep` asks for the rows around a position without moving what is on screen. */
  align: 'top' | 'center' | 'keep'
}

export const END: Target = { at: 'end', align: 'keep' }

/** The rows around a target, with the view and the target that they answer. */
export type LogPage = ListWindow & {
  view: View
  target: Target
  /** The reader has stopped the search before its end. */
  isStopped: boolean
  /** Some of the rows have left the log, and are only here. */
  holdsEvicted: boolean
}

const ROW_HEIGHT_PX = 18
/** A frame costs the same however few rows are new, so frames come fastest only when slower ones would skip rows. */
const FRAME_MS = { flooded: 25, following: 100, resting: 250 }
/** A window without the focus rests so many times as long as it drew, which leaves the machine to the others. */
const REST_PER_DRAW = 12
const LONGEST_REST_MS = 1000
const RETRY_MS = 1000

function rowsAround({ at }: Target): { before: number; after: number } {
  const screen = Math.ceil(innerHeight / ROW_HEIGHT_PX)
  if (at === 'end') return { before: Math.min(screen, 500), after: 0 }
  return { before: Math.min(2 * screen, 500), after: Math.min(3 * screen, 500) }
}

/** A reader who has paused or scrolled back keeps the rows on screen when the log lets them go. */
function keepingEvicted(shown: LogPage | null, fresh: LogPage, isFrozen: boolean): LogPage {
  if (shown?.view !== fresh.view) return fresh
  const { at, align } = fresh.target
  const evicted = shown.rows.filter(({ key }) => key < fresh.firstKey)
  const wanted = at === 'end' ? (isFrozen ? shown.rows[0]?.key : undefined) : 'key' in at ? at.key : undefined
  if (wanted === undefined || evicted.length === 0) return fresh
  // Only a jump to another row, or going to the end, leaves them.
  const wantedIndex = shown.rows.findIndex(({ key }) => key === wanted)
  const isAmongThem = align === 'center' && wantedIndex >= 0 && (shown.holdsEvicted || wanted < fresh.firstKey)
  const hasStayed = (shown.target === fresh.target || align === 'keep') && evicted.some(({ key }) => key >= wanted)
  if (!isAmongThem && !hasStayed) return fresh
  return {
    ...fresh,
    rows: shown.rows,
    firstIndex: 0,
    anchorIndex: Math.max(0, wantedIndex),
    total: fresh.total + evicted.length,
    holdsEvicted: true,
  }
}

const afterNextPaint = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))

/**
 * Keeps one screenful of a view up to date. It asks again only after it has drawn, so its cost depends on neither the
 * log's rate nor its length, and a hidden page asks for nothing. `view` keeps its identity until it changes.
 */
export function useLogPage(
  view: View | null,
  target: Target,
  pause: ViewEnd | null,
  isCancelled: boolean,
): { page: LogPage | null; failure: Failure | null } {
  const [page, setPage] = useState<LogPage | null>(null)
  const [failed, setFailed] = useState<{ view: View; failure: Failure } | null>(null)
  const requests = useRef({ sent: 0, shown: 0 })

  useEffect(() => {
    if (!view) return
    let isCurrent = true
    const watch = async (): Promise<void> => {
      let previousLastRow: RowKey | undefined
      for (let seen: ListWindow['version'] = null; isCurrent; ) {
        const number = ++requests.current.sent
        const askedAt = performance.now()
        try {
          const answer: ListWindow = await callsFor(view.device).window({
            view,
            at: target.at,
            ...rowsAround(target),
            pause,
            seen,
            isCancelled,
          })
          // While the scrollbar is dragged, an answer to the last position but one is better than none.
          const isWanted = isCurrent || (seen === null && typeof target.at === 'object' && 'share' in target.at)
          if (!isWanted || number < requests.current.shown) return
          requests.current.shown = number
          const isStopped = isCancelled && answer.progress !== null
          const answeredAt = performance.now()
          flushSync(() =>
            setPage((shown) =>
              keepingEvicted(shown, { ...answer, view, target, isStopped, holdsEvicted: false }, pause !== null),
            ),
          )
          setFailed(null)
          seen = answer.version
          if (seen === null) continue
          await afterNextPaint()
          const isFlooded = !answer.rows.some(({ key }) => key === previousLastRow) && answer.rows.length > 0
          previousLastRow = answer.rows.at(-1)?.key
          const frameMs =
            FRAME_MS[target.at !== 'end' || pause !== null ? 'resting' : isFlooded ? 'flooded' : 'following']
          const drawMs = performance.now() - answeredAt
          const restMs = document.hasFocus() ? 0 : Math.min(drawMs * REST_PER_DRAW, LONGEST_REST_MS)
          await sleep(Math.max(askedAt + frameMs - performance.now(), restMs))
        } catch (error) {
          const failure = failureOf(error)
          if (isCurrent) setFailed({ view, failure })
          if (failure.code === 'ARGS_INVALID') return
          seen = null
          await sleep(RETRY_MS)
        }
      }
    }
    void watch()
    return () => {
      isCurrent = false
    }
  }, [view, target, pause, isCancelled])

  return { page, failure: failed?.view === view ? failed.failure : null }
}
