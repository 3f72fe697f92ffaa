import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import type { Source } from '../../shared/source.ts'

/** Another process may pin one. */
const POLL_MS = 2000

/** By a row's cursor, the notes on it as one text. They show in a device's own log. */
export function useRowNotes({ id, kind }: Source): ReadonlyMap<string, string> {
  const { data } = useQuery(
    trpc.notes.onRows.queryOptions(
      { device: id },
      { refetchInterval: POLL_MS, enabled: kind === 'device' || kind === 'gone' },
    ),
  )
  return useMemo(() => {
    const byRow = [...Map.groupBy(data ?? [], ({ cursor }) => cursor)]
    return new Map(
      byRow.map(([cursor, notes]) => [
        cursor,
        notes.map(({ caller, note }) => `${messageText(caller)}: ${note}`).join('\n'),
      ]),
    )
  }, [data])
}
