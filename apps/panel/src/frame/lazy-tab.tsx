import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { Loader } from 'lucide-react'
import type { FC, ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../ui/notice.tsx'

interface LazyTabProps {
  id: string
  load(): Promise<{ default: FC<{ device: DeviceSummary }> }>
  device: DeviceSummary
}

/** In place of React's `lazy`, whose fallback stays for 300 ms however soon the code has come. */
export function LazyTab({ id, load, device }: LazyTabProps): ReactElement {
  const { t } = useTranslation()
  const { data } = useQuery({
    queryKey: ['tab', id],
    queryFn: load,
    staleTime: 'static',
    gcTime: Infinity,
    throwOnError: true,
  })
  return data ? <data.default device={device} /> : <EmptyState icon={Loader} title={t('common.loading')} />
}
