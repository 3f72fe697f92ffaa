import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { FindBar, type FindDirection, type FindState } from '../../ui/controls/find-bar.tsx'
import { FindHits, type Found } from './find-hits.ts'
import { focusLogList } from './list/log-list.tsx'
import { keyBeside } from './list/row-key.ts'
import type { View } from './log-calls.ts'
import type { LogPage } from './use-log-page.ts'
import type { LogPositionControls } from './use-log-position.ts'

const TYPING_PAUSE_MS = 150

interface LogFindProps {
  find: FindState
  view: View | null
  page: LogPage | null
  position: LogPositionControls
}

/** Steps through the rows of the whole view that hold a text, without hiding the others. */
export function LogFind({ find, view, page, position }: LogFindProps): ReactElement {
  const { t } = useTranslation()
  const { text } = find
  const hits = useMemo(() => (view && text ? new FindHits(view, text) : null), [view, text])
  const [result, setResult] = useState<Found | null>(null)
  const running = useRef<AbortController>(null)
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined)
  /** The text that last moved the list. */
  const revealed = useRef<string>(null)

  /** Without a direction it only counts anew, unless the text is new. */
  const search = async (step?: FindDirection): Promise<void> => {
    clearTimeout(typing.current)
    running.current?.abort()
    const isNewText = revealed.current !== text
    if (isNewText) revealed.current = null
    if (!hits) return
    running.current = new AbortController()
    const { signal } = running.current
    // In a log, what is looked for is nearly always behind the reader.
    const direction = step ?? 'previous'
    const start = position.findStart(direction)
    const skipsStart = step && start.isSelected && !isNewText
    const from = skipsStart ? keyBeside(start.key, step === 'next' ? 1 : -1) : start.key
    const shown = page?.view === view ? page.rows : []
    try {
      const found = await hits.step({ from, direction, pause: position.pause, shown }, signal)
      setResult(found)
      revealed.current = text
      if (found.key !== null && (step || isNewText)) position.reveal(found.key)
    } catch (error) {
      if (!signal.aborted) showFailure(error)
    }
  }

  const searchAnew = useEffectEvent(() => void search())
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new text or view starts a new search
  useEffect(() => {
    setResult(null)
    typing.current = setTimeout(searchAnew, TYPING_PAUSE_MS)
    return () => {
      clearTimeout(typing.current)
      running.current?.abort()
    }
  }, [hits])

  return (
    <FindBar
      find={find}
      label={t('logs.findLabel')}
      result={result}
      onStep={(direction) => void search(direction)}
      onClose={focusLogList}
    />
  )
}
