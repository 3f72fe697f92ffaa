import { showControls } from '@droiddeck/android'
import { useQuery } from '@tanstack/react-query'
import { Pin, Trash2 } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { IconButton } from '../../ui/controls/button.tsx'

const POLL_MS = 2000

/** Those on any crash of the issue. */
export function Notes({ issue }: { issue: string }): ReactElement | null {
  const { t } = useTranslation()
  const { data = [], refetch } = useQuery(trpc.notes.onIssue.queryOptions({ issue }, { refetchInterval: POLL_MS }))
  const remove = (id: number): void => void client.notes.remove.mutate({ id }).then(() => refetch(), showFailure)
  if (!data[0]) return null
  return (
    <ul className="crash-notes" aria-label={t('timeline.notes')}>
      {data.map(({ id, note, caller, createdAt }) => (
        <li key={id}>
          <Pin size={14} aria-hidden />
          <p>
            {showControls(note)}{' '}
            <span className="details">{`${messageText(caller)} · ${formatMoment(createdAt)}`}</span>
          </p>
          <IconButton icon={Trash2} label={t('timeline.removeNote')} onPress={() => remove(id)} />
        </li>
      ))}
    </ul>
  )
}
