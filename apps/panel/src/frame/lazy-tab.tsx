import { Loader } from 'lucide-react'
import type { FC, ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../ui/notice.tsx'
import { useLazy } from '../ui/use-lazy.ts'

interface LazyTabProps<Device> {
  id: string
  load(): Promise<{ default: FC<{ device: Device }> }>
  device: Device
}

export function LazyTab<Device>({ id, load, device }: LazyTabProps<Device>): ReactElement {
  const { t } = useTranslation()
  const Tab = useLazy(id, load)?.default
  return Tab ? <Tab device={device} /> : <EmptyState icon={Loader} title={t('common.loading')} />
}
