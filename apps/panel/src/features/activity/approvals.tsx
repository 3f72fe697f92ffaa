import { showInvisible } from '@droiddeck/android'
import type { GrantSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { useSubscription } from '@trpc/tanstack-react-query'
import { ShieldOff, ShieldQuestion } from 'lucide-react'
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { useIsConnected } from '../../backend/use-connection.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { useOffer } from '../../shared/commands/offers.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { ApprovalCard } from './approval-card.tsx'
import { deviceText } from './device-text.ts'
import { TimeLeft, useNow } from './time-left.tsx'
import './approvals.css'

/** Longer than a double click, and than a click that was already on its way to what was there before. */
const ARMING_MS = 700

function GrantBanner({ grant, receivedAt }: { grant: GrantSummary; receivedAt: number }): ReactElement | null {
  const { t } = useTranslation()
  const revoke = useMutation(trpc.activity.revoke.mutationOptions({ onError: showFailure }))
  const until = receivedAt + grant.leftMs
  const isInForce = useNow() < until
  const names = { caller: messageText(grant.caller), device: deviceText(grant.device) }
  const run = (): void => revoke.mutate({ id: grant.id })
  const label = showInvisible(t('commands.revoke', names))
  useOffer({ id: `revoke grant ${grant.id}`, label, icon: ShieldOff, run }, isInForce)
  if (!isInForce) return null
  const actions = (
    <>
      <TimeLeft until={until} />
      <Button onPress={run}>{t('approvals.revoke')}</Button>
    </>
  )
  return (
    <Banner tone="info" actions={actions}>
      {showInvisible(t('approvals.grant', names))}
    </Banner>
  )
}

/** The agents' requests that wait for an answer, and the grants that are in force. */
export function Approvals(): ReactElement {
  const { t } = useTranslation()
  const { data } = useSubscription(trpc.activity.approvals.subscriptionOptions())
  // Without the backend, nobody knows whether a request still stands.
  const overview = useIsConnected() ? data : undefined
  const { pending = [], grants = [], receivedAt } = useMemo(() => ({ ...overview, receivedAt: Date.now() }), [overview])

  const list = useRef<HTMLDivElement>(null)
  // The card and not a button, so that the next key answers nothing.
  const review = (): void => list.current?.querySelector('article')?.focus()
  useOffer(
    { id: 'review approval', label: t('commands.review'), icon: ShieldQuestion, run: review },
    pending.length > 0,
  )
  const order = pending.map(({ id }) => id)
  const [armed, setArmed] = useState<readonly string[]>([])
  // A card has moved when anything above it has changed.
  const places = order.map((id, index) => `${id} ${index} ${grants.length} ${pending.length > 1}`)
  const arrangement = places.join()
  useEffect(() => {
    const timer = setTimeout(() => setArmed(arrangement.split(',')), ARMING_MS)
    return () => clearTimeout(timer)
  }, [arrangement])
  useEffect(() => {
    document.title = pending.length > 0 ? `(${pending.length}) DroidDeck` : 'DroidDeck'
  }, [pending.length])

  return (
    <section className="approvals" aria-label={t('approvals.region')}>
      <span className="visually-hidden" aria-live="assertive">
        {pending.length > 0 && t('approvals.waiting', { count: pending.length })}
      </span>
      {grants.map((grant) => (
        <GrantBanner key={grant.id} grant={grant} receivedAt={receivedAt} />
      ))}
      {pending.length > 1 && (
        <div className="approvals-count">
          {t('approvals.waiting', { count: pending.length })}
          {pending.some(({ answeredIn }) => !answeredIn) && (
            <Button
              onPress={() =>
                void Promise.all(order.map((id) => client.activity.answer.mutate({ id, allow: false }))).catch(
                  showFailure,
                )
              }
            >
              {t('approvals.denyAll')}
            </Button>
          )}
        </div>
      )}
      {/* As a top layer, it can be answered while a dialog is open. */}
      <div ref={list} className="approval-list" data-react-aria-top-layer>
        {pending.map((request, index) => (
          <ApprovalCard
            key={request.id}
            request={request}
            receivedAt={receivedAt}
            isArmed={armed.includes(places[index] ?? '')}
          />
        ))}
      </div>
    </section>
  )
}
