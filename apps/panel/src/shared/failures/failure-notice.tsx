// The three ways to show a failure: in a toast, in a banner, and in place of the content.
import { CircleAlert } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isCancelled, messageOf } from '../../backend/failure.ts'
import { Banner, EmptyState } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'

function FailureText({ error }: { error: unknown }): string {
  // The hook draws the text again when the language changes.
  useTranslation()
  return messageOf(error)
}

export function showFailure(error: unknown): void {
  if (!isCancelled(error)) showToast(<FailureText error={error} />, 'error')
}

export function FailureBanner({ error }: { error: unknown }): ReactElement | null {
  return error ? <Banner tone="error">{messageOf(error)}</Banner> : null
}

interface FailedStateProps {
  title: string
  error: unknown
  /** Without onRetry, the caller keeps trying by itself. */
  onRetry?(): void
  isRetrying?: boolean
  wayOut?: ReactNode
}

export function FailedState({ title, error, onRetry, isRetrying, wayOut }: FailedStateProps): ReactElement {
  const { t } = useTranslation()
  const next = onRetry ? (
    <Button isPending={isRetrying} onPress={() => onRetry()}>
      {t(isRetrying ? 'common.working' : 'common.retry')}
    </Button>
  ) : (
    <span className="details">{t('common.retrying')}</span>
  )
  return (
    <EmptyState
      kind="failed"
      icon={CircleAlert}
      title={title}
      actions={
        <>
          {next}
          {wayOut}
        </>
      }
    >
      {messageOf(error)}
    </EmptyState>
  )
}
