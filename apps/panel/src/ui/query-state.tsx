import type { UseQueryResult } from '@tanstack/react-query'
import { CircleAlert, Loader } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf } from '../backend/client.ts'
import { Button } from './button.tsx'
import { EmptyState } from './notice.tsx'

interface LoadedProps<Data> {
  query: UseQueryResult<Data, unknown>
  failedTitle: string
  children(data: Data): ReactNode
}

/** A failure takes the place of older data, which would pass for current. */
export function Loaded<Data>({ query, failedTitle, children }: LoadedProps<Data>): ReactNode {
  const { t } = useTranslation()
  if (query.error) {
    const retry = <Button onPress={() => void query.refetch()}>{t('common.retry')}</Button>
    return (
      <EmptyState icon={CircleAlert} title={failedTitle} actions={retry}>
        {failureOf(query.error).message}
      </EmptyState>
    )
  }
  return query.data === undefined ? <EmptyState icon={Loader} title={t('common.loading')} /> : children(query.data)
}
