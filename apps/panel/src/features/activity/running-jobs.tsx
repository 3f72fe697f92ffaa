import type { JobSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { Square } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { useIsConnected } from '../../backend/use-connection.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'

function JobRow({ job: { id, summary, caller, serial, startedAt } }: { job: JobSummary }): ReactElement {
  const { t } = useTranslation()
  const stop = useMutation(trpc.activity.stopJob.mutationOptions({ onError: showFailure }))
  const facts = [messageText(caller), serial, t('activity.jobSince', { time: formatMoment(startedAt) })]
  return (
    <li>
      <div className="operation">
        <Revealed text={messageText(summary)} />
        <span className="details">
          <Revealed text={facts.filter(Boolean).join(' · ')} />
        </span>
      </div>
      <Button icon={Square} isPending={stop.isPending} onPress={() => stop.mutate({ id })}>
        {t('activity.stopJob')}
      </Button>
    </li>
  )
}

/** The jobs of every caller, each with a way to stop it. */
export function RunningJobs(): ReactElement | null {
  const { t } = useTranslation()
  const { data: jobs = [] } = useSubscription(trpc.activity.jobs.subscriptionOptions())
  if (!useIsConnected() || jobs.length === 0) return null
  return (
    <section className="running-jobs" aria-label={t('activity.jobs')}>
      <h2>{t('activity.jobs')}</h2>
      <ul>
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} />
        ))}
      </ul>
    </section>
  )
}
