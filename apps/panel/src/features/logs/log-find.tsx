import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { FindBar, type FindDirection, type FindState } from '../../ui/find-bar.tsx'
import { showFailure } from '../../ui/toast.tsx'
import { focusLogList } from './list/log-list.tsx'
import type { View } from './use-log-page.ts'

const TYPING_PAUSE_MS = 150

interface LogFindProps {
  find: FindState
  view: View | null
  frozenAt: number | null
  /** The row that a search starts from. */
  from: number
  onFound(seq: number): void
}

/** Steps through the lines of the whole view that hold a text, without hiding the others. */
export function LogFind({ find, view, frozenAt, from, onFound }: LogFindProps): ReactElement {
  const { t } = useTranslation()
  const [result, setResult] = useState<{ ordinal: number; count: number } | null>(null)
  const running = useRef<AbortController>(null)
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined)

  const search = async (direction: FindDirection, start: number): Promise<void> => {
    clearTimeout(typing.current)
    running.current?.abort()
    if (!view || !find.text) return
    running.current = new AbortController()
    const { signal } = running.current
    try {
      const found = await client.logs.find.query(
        { view, frozenAt, text: find.text, from: Math.max(0, start), direction },
        { signal },
      )
      setResult(found)
      if (found.seq !== null) onFound(found.seq)
    } catch (error) {
      if (!signal.aborted) showFailure(error)
    }
  }

  // In a log, what is looked for is nearly always behind the reader.
  const searchBack = useEffectEvent(() => void search('previous', from))
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new text or view starts a new search
  useEffect(() => {
    setResult(null)
    typing.current = setTimeout(searchBack, TYPING_PAUSE_MS)
    return () => {
      clearTimeout(typing.current)
      running.current?.abort()
    }
  }, [find.text, view])

  return (
    <FindBar
      find={find}
      label={t('logs.findLabel')}
      result={result}
      onStep={(direction) => void search(direction, from + (result === null ? 0 : direction === 'next' ? 1 : -1))}
      onClose={focusLogList}
    />
  )
}
