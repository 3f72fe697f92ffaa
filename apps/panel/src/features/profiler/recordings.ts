import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { type Outputs, trpc } from '../../backend/client.ts'
import { formatMoment } from '../../ui/content/format.ts'

export type Recording = Outputs['profiler']['recordings'][number]

/** An agent or another process may start one at any time. */
const POLL_MS = 2000

export function useRecordings(simulated: boolean): UseQueryResult<Recording[], unknown> {
  return useQuery(trpc.profiler.recordings.queryOptions({ simulated }, { refetchInterval: POLL_MS }))
}

export function nameOf({ label, versionName, createdAt }: Recording): string {
  return label ?? [versionName, formatMoment(createdAt)].filter(Boolean).join(' · ')
}
