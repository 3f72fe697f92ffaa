import type { UseQueryResult } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { LoadingState } from '../../ui/content/notice.tsx'
import { FailedState } from './failure-notice.tsx'

/** A query without data forgets its error at each new try, so a query that polls would flicker between failed and loading. */
export function useLastingError({ error, isPending, errorUpdateCount }: UseQueryResult<unknown, unknown>): unknown {
  const [last, setLast] = useState(error)
  if (error && error !== last) setLast(error)
  return isPending && errorUpdateCount > 0 ? last : error
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data, unknown>
  failedTitle: string
  /** A control that a failure offers beside "Try again". */
  wayOut?: ReactNode
  children(data: Data): ReactNode
}

/** A failure takes the place of older data, which would pass for current. */
export function Loaded<Data>({ query, failedTitle, wayOut, children }: LoadedProps<Data>): ReactNode {
  const error = useLastingError(query)
  if (error)
    return (
      <FailedState
        title={failedTitle}
        error={error}
        isRetrying={query.isFetching}
        onRetry={query.refetch}
        wayOut={wayOut}
      />
    )
  return query.data === undefined ? <LoadingState /> : children(query.data)
}
