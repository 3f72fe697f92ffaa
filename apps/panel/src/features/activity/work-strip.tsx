import { formatBytes } from '@droiddeck/android'
import { useSubscription } from '@trpc/tanstack-react-query'
import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { useBrowserWork } from '../../backend/browser-work.ts'
import { client, trpc } from '../../backend/client.ts'
import { useIsConnected } from '../../backend/use-connection.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { IconButton } from '../../ui/controls/button.tsx'
import './work-strip.css'

/** Long work, whoever started it, with its progress and a way to cancel it. */
export function WorkStrip(): ReactElement {
  const { t } = useTranslation()
  const { data = [] } = useSubscription(trpc.activity.inProgress.subscriptionOptions())
  const calls = (useIsConnected() ? data : []).map(({ id, summary, progress }) => ({
    id: String(id),
    summary: messageText(summary),
    done: progress.done ?? 0,
    total: progress.total,
    step: t(`transfer.step.${progress.step}`),
    cancel: () => void client.activity.cancel.mutate({ id }).catch(showFailure),
  }))
  const own = useBrowserWork().map((work) => ({ ...work, step: null }))
  return (
    <section className="work-strip" aria-label={t('transfer.region')}>
      {[...own, ...calls].map(({ id, summary, done, total, step, cancel }) => (
        <div key={id} className="work">
          <p title={summary}>
            <Revealed text={summary} />
          </p>
          <IconButton icon={X} label={t('common.cancel')} onPress={cancel} />
          <progress aria-label={summary} max={total || undefined} value={total ? done : undefined} />
          <span className="details">
            {[step, total && t('transfer.share', { done: formatBytes(done), total: formatBytes(total) })]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </div>
      ))}
    </section>
  )
}
