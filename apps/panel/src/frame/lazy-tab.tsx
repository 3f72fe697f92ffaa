import type { FC, ReactElement } from 'react'
import { LoadingState } from '../ui/notice.tsx'
import { useLazy } from '../ui/use-lazy.ts'

interface LazyTabProps<Device> {
  id: string
  load(): Promise<{ default: FC<{ device: Device }> }>
  device: Device
}

export function LazyTab<Device>({ id, load, device }: LazyTabProps<Device>): ReactElement {
  const Tab = useLazy(id, load)?.default
  return Tab ? <Tab device={device} /> : <LoadingState />
}
