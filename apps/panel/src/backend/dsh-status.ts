import { decodeMessages, type Message } from '@droiddeck/messages'
import { useQuery } from '@tanstack/react-query'
import { headers, queryClient } from './client.ts'

const POLL_MS = 5000

interface DshStatus {
  isSignedIn: boolean
  /** What is wrong with the DSH profile. */
  faults: Message[]
}

async function fetchStatus(): Promise<DshStatus> {
  const response = await fetch('faults', { headers: headers() })
  if (response.status === 401) return { isSignedIn: false, faults: [] }
  return { isSignedIn: true, faults: decodeMessages(await response.json()) }
}

/** The status is null until the first answer or failure. It is polled, since DSH tells nobody of a saved row that it skips. */
export function useDshStatus(): DshStatus | null {
  const { data, isFetched } = useQuery(
    { queryKey: ['dsh'], queryFn: fetchStatus, refetchInterval: POLL_MS },
    queryClient,
  )
  // The panel has its own way to show a backend that does not answer.
  return data ?? (isFetched ? { isSignedIn: true, faults: [] } : null)
}
