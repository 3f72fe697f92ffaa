import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { FailedState, LoadingState } from './notice.tsx'

interface LoadedProps<Data> {
  query: UseQueryResult<Data, unknown>
  failedTitle: string
  children(data: Data): ReactNode
}

/** A failure takes the place of older data, which would pass for current. */
export function Loaded<Data>({ query, failedTitle, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <FailedState title={failedTitle} error={query.error} onRetry={query.refetch} />
  return query.data === undefined ? <LoadingState /> : children(query.data)
}
