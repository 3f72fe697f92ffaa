import { useQuery } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { Plus, Syringe } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { FailedState } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { EmptyState, LoadingState } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { BackButton } from '../../ui/controls/back-button.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { Aliases } from './aliases.tsx'
import type { Session } from './session.ts'
import { SessionState, SessionView } from './session-view.tsx'
import './frida.css'

const NEW = 'new'

export default function FridaTab(): ReactElement {
  const { t } = useTranslation()
  const chosen = useRouteParam('session')
  const watching = useSubscription(trpc.frida.sessions.subscriptionOptions())
  const sessions = watching.data ?? []
  const setup = useQuery({
    queryKey: ['frida', 'setup'],
    queryFn: ({ signal }) => client.frida.listDevices.mutate({}, { signal }),
  })
  const shown = sessions.find(({ id }) => id === chosen)
  const row = (session: Session): ReactElement => (
    <li key={session.id}>
      <button type="button" aria-current={session === shown} onClick={() => navigate({ session: session.id }, 'push')}>
        <strong>
          <Revealed text={session.target} />
        </strong>
        <SessionState session={session} />
        <span className="details">
          {[`pid ${session.pid}`, session.alias, !session.isOwn && messageText(session.owner)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </button>
    </li>
  )
  return (
    <div className="split-view frida" data-has-choice={chosen !== null || !sessions[0]}>
      <div className="split-list">
        <div className="toolbar">
          <Button icon={Plus} onPress={() => navigate({ session: NEW }, 'push')}>
            {t('frida.newSession')}
          </Button>
        </div>
        {watching.error?.data ? (
          <FailedState title={t('frida.sessionsFailed')} error={watching.error} onRetry={watching.reset} />
        ) : !watching.data ? (
          <LoadingState />
        ) : sessions[0] ? (
          <ul className="choice-list" aria-label={t('frida.sessions')}>
            {sessions.toReversed().map(row)}
          </ul>
        ) : (
          <EmptyState icon={Syringe} title={t('frida.noSessions')}>
            {t('frida.noSessionsHint')}
          </EmptyState>
        )}
      </div>
      <div className="split-details frida-details">
        {sessions[0] && <BackButton label={t('frida.sessions')} onPress={() => navigate({ session: null })} />}
        {shown ? (
          <SessionView key={shown.id} session={shown} setup={setup.data} />
        ) : (
          <Loaded query={setup} failedTitle={t('frida.unavailable')}>
            {(data) => <Aliases setup={data} isChecking={setup.isFetching} onCheck={() => void setup.refetch()} />}
          </Loaded>
        )}
      </div>
    </div>
  )
}
