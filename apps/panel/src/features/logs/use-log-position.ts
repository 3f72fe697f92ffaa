import { useState } from 'react'
import { usePlace } from '../../frame/place.ts'
import { type Selection, selectOnly } from './list/selection.ts'
import { END, type Target } from './use-log-page.ts'

export interface LogPosition {
  target: Target
  selection: Selection | null
  /** The last row shown while the list is paused. */
  frozenAt: number | null
  /** The row that is shown among all its neighbours, with the filter set aside. */
  contextSeq: number | null
}

export interface LogPositionControls extends LogPosition {
  update(change: Partial<LogPosition>): void
  /** Selects a row and brings it to the middle. */
  reveal(seq: number, change?: Partial<LogPosition>): void
  follow(): void
}

const FOLLOWING: LogPosition = { target: END, selection: null, frozenAt: null, contextSeq: null }

const centredOn = (seq: number): Pick<LogPosition, 'target' | 'selection'> => ({
  target: { at: { seq }, align: 'center' },
  selection: selectOnly(seq),
})

/** Where in the log the reader is. A link to a line leads there; another filter leads to the end. */
export function useLogPosition(): LogPositionControls {
  const linkedSeq = Number(usePlace('line')?.split(':')[1])
  const filter = JSON.stringify([usePlace('query'), usePlace('app'), usePlace('case'), usePlace('after')])
  const [position, setPosition] = useState(FOLLOWING)
  const [seen, setSeen] = useState({ filter, linkedSeq: Number.NaN })
  if (seen.filter !== filter || !Object.is(seen.linkedSeq, linkedSeq)) {
    setSeen({ filter, linkedSeq })
    if (Number.isSafeInteger(linkedSeq) && linkedSeq >= 0) setPosition({ ...FOLLOWING, ...centredOn(linkedSeq) })
    else if (seen.filter !== filter) setPosition({ ...FOLLOWING, frozenAt: position.frozenAt })
  }

  const update = (change: Partial<LogPosition>): void => setPosition((current) => ({ ...current, ...change }))
  return {
    ...position,
    update,
    reveal: (seq, change) =>
      update({ ...centredOn(seq), ...(seq > (position.frozenAt ?? seq) && { frozenAt: null }), ...change }),
    follow: () => update({ target: END, frozenAt: null, selection: null }),
  }
}
