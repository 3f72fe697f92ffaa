import type { PendingApproval } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { ShieldQuestion } from 'lucide-react'
import { Fragment, type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { SimulatedBadge } from '../../shared/simulated-badge.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { deviceText } from './device-text.ts'
import { TimeLeft } from './time-left.tsx'

/** The details below have the whole of it. */
const TITLE_CHARS = 200

interface ApprovalCardProps {
  request: PendingApproval
  receivedAt: number
  /** False while it has only just appeared or moved. */
  isArmed: boolean
}

/** It never takes the focus by itself, and has no shortcut, so that no key meant for something else can answer it. */
export function ApprovalCard({ request, receivedAt, isArmed }: ApprovalCardProps): ReactElement {
  const { t } = useTranslation()
  const { id, caller, device, details, loss, givesGrant, leftMs, answeredIn } = request
  const summary = messageText(request.summary)
  const [reason, setReason] = useState('')
  const answer = useMutation(
    trpc.activity.answer.mutationOptions({
      onSuccess: (counted) => counted || showToast(t('approvals.tooLate'), 'error'),
      onError: showFailure,
    }),
  )
  const isLong = details.length > 0 && summary.length > TITLE_CHARS
  return (
    <article className="approval" aria-label={t('approvals.label')} tabIndex={-1}>
      <header>
        <ShieldQuestion size={18} aria-hidden />
        <h2>
          <Revealed text={isLong ? `${summary.slice(0, TITLE_CHARS).toWellFormed()}…` : summary} />
        </h2>
        <TimeLeft until={receivedAt + leftMs} />
      </header>
      <dl className="facts">
        <dt>{t('approvals.askedBy')}</dt>
        <dd>
          <Revealed text={messageText(caller)} />
        </dd>
        {device && (
          <>
            <dt>{t('devices.label')}</dt>
            <dd>
              <Revealed text={deviceText(device)} /> {device.simulated && <SimulatedBadge />}
            </dd>
          </>
        )}
        {details.map(({ label, values }) => (
          <Fragment key={String(label)}>
            <dt>{messageText(label)}</dt>
            <dd>
              {[...new Set(values)].map((value) => (
                <code key={String(value)}>
                  <Revealed text={messageText(value)} />
                </code>
              ))}
            </dd>
          </Fragment>
        ))}
        <dt>{t('approvals.loss')}</dt>
        <dd className={loss ? 'loss' : undefined}>{loss ? messageText(loss) : t('approvals.noLoss')}</dd>
        {givesGrant && (
          <>
            <dt>{t('approvals.covers')}</dt>
            <dd>{t('approvals.grantScope')}</dd>
          </>
        )}
      </dl>
      {/* Below the details, so that a long request has to be scrolled through. */}
      {answeredIn ? (
        <strong>{t('approvals.answerIn', { place: answeredIn })}</strong>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault()
            answer.mutate({ id, allow: false, reason })
          }}
        >
          <label className="picker">
            <input
              aria-label={t('approvals.reason')}
              placeholder={t('approvals.reason')}
              maxLength={2000}
              value={reason}
              onChange={(event) => setReason(event.target.value)}
            />
          </label>
          <Button type="submit" isDisabled={answer.isPending}>
            {t('approvals.deny')}
          </Button>
          <Button
            variant="primary"
            preventFocusOnPress
            isDisabled={!isArmed || answer.isPending}
            onPress={() => answer.mutate({ id, allow: true })}
          >
            {t(givesGrant ? 'approvals.allowFor' : 'approvals.allowOnce')}
          </Button>
        </form>
      )}
    </article>
  )
}
