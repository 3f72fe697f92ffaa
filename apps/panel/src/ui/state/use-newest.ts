import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useState } from 'react'

/** A query whose input changes faster than it is answered. One request is out at a time, and the next is the newest. */
export function useNewest<Data>(
  input: unknown,
  load: () => Promise<Data>,
  refetchInterval: number | false = false,
): UseQueryResult<Data, unknown> {
  const key = JSON.stringify(input)
  const [asked, setAsked] = useState({ key, load })
  const query = useQuery({
    queryKey: ['newest', asked.key],
    queryFn: asked.load,
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchInterval,
    structuralSharing: false,
  })
  if (asked.key !== key && !query.isFetching) setAsked({ key, load })
  return query
}
