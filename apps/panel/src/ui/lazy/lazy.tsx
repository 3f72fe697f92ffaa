import type { FC, ReactElement } from 'react'
import { LoadingState } from '../content/notice.tsx'
import { useLazy } from './use-lazy.ts'

interface LazyProps<Props> {
  id: string
  load(): Promise<{ default: FC<Props> }>
  props: Props
  fallback?: ReactElement | null
}

/** A component whose script is fetched when it is first shown. */
export function Lazy<Props extends object>({
  id,
  load,
  props,
  fallback = <LoadingState />,
}: LazyProps<Props>): ReactElement | null {
  const Component = useLazy(id, load)?.default
  return Component ? <Component {...props} /> : fallback
}
