import { useState } from 'react'
import { usePlace } from '../../frame/place.ts'
import { type Focus, useFocus } from '../../ui/shared-time.ts'
import { type Selection, selectOnly } from './list/selection.ts'
import { END, type Target } from './use-log-page.ts'

interface LogPosition {
  target: Target
  selection: Selection | null
  /** The last row shown while the list is paused. */
  frozenAt: number | null
}

export interface LogPositionControls extends LogPosition {
  update(change: Partial<LogPosition>): void
  /** Selects a row and brings it to the middle. */
  reveal(seq: number): void
  follow(): void
}

const FOLLOWING: LogPosition = { target: END, selection: null, frozenAt: null }

const centredOn = (seq: number): Pick<LogPosition, 'target' | 'selection'> => ({
  target: { at: { seq }, align: 'center' },
  selection: selectOnly(seq),
})

/** Where in the log the reader is. A link leads to its line. Another filter keeps the selected line, or else follows. */
export function useLogPosition(device: string): LogPositionControls {
  const line = usePlace('line')
  const filter = JSON.stringify([
    line,
    usePlace('query'),
    usePlace('app'),
    usePlace('case'),
    usePlace('after'),
    usePlace('context'),
  ])
  const [position, setPosition] = useState(FOLLOWING)
  const focus = useFocus()
  const [seenFocus, setSeenFocus] = useState<Focus | null>(null)
  if (focus !== seenFocus) {
    setSeenFocus(focus)
    if (focus?.device === device && focus.seq !== null)
      setPosition({ ...FOLLOWING, target: { at: { seq: focus.seq }, align: focus.to > focus.from ? 'top' : 'center' } })
  }
  const [seenFilter, setSeenFilter] = useState<string | null>(null)
  if (seenFilter !== filter) {
    setSeenFilter(filter)
    const { target, selection, frozenAt } = position
    const linked = /:(\d{1,15})$/.exec(line ?? '')?.[1]
    const kept = linked ? Number(linked) : target.at === 'end' ? undefined : selection?.active
    setPosition({ ...FOLLOWING, frozenAt, ...(kept !== undefined && centredOn(kept)) })
  }

  const update = (change: Partial<LogPosition>): void => setPosition((current) => ({ ...current, ...change }))
  return { ...position, update, reveal: (seq) => update(centredOn(seq)), follow: () => setPosition(FOLLOWING) }
}
