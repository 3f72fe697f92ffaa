import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import type { Failure } from '../../backend/failure.ts'
import { go, usePlace } from '../../frame/place.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/notice.tsx'
import { focusLogList } from './list/log-list.tsx'
import type { LogPage } from './use-log-page.ts'

/** Whether the URL links to a line that is of an earlier ring, or has left this one. */
export function useIsLinkDead(page: LogPage | null): boolean {
  const [ring, seq] = usePlace('line')?.split(':') ?? []
  return (
    page !== null && ring !== undefined && !page.holdsEvicted && (ring !== page.ring || Number(seq) < page.firstSeq)
  )
}

interface LogBannersProps {
  page: LogPage | null
  failure: Failure | null
  isOnline: boolean
}

export function LogBanners({ page, failure, isOnline }: LogBannersProps): ReactElement {
  const { t } = useTranslation()
  const isInContext = usePlace('context') !== null
  const leaveContext = (): void => {
    go({ context: null }, 'push')
    focusLogList()
  }
  return (
    <>
      {page && failure?.code && <Banner tone="error">{messageText(failure.message)}</Banner>}
      {page?.problem && isOnline && (
        <Banner tone="warning">{t('logs.interrupted', { problem: messageText(page.problem) })}</Banner>
      )}
      {page?.holdsEvicted && <Banner tone="warning">{t('logs.holdsEvicted')}</Banner>}
      {useIsLinkDead(page) && (
        <Banner tone="warning" actions={<Button onPress={() => go({ line: null })}>{t('common.dismiss')}</Button>}>
          {t('logs.lineGone')}
        </Banner>
      )}
      {isInContext && (
        <Banner tone="info" actions={<Button onPress={leaveContext}>{t('logs.backToFilter')}</Button>}>
          {t('logs.inContext')}
        </Banner>
      )}
    </>
  )
}
