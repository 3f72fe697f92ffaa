import type { Text } from '@droiddeck/messages'
import { useSubscription } from '@trpc/tanstack-react-query'
import { trpc } from '../../backend/client.ts'
import { useRouteParam } from '../../routing/route.ts'

export interface LatestCrash {
  id: number
  issue: string
  serial: string
  process: string | null
  title: Text
  timeText: string | null
}

/** undefined until the backend has answered. The demo device's crashes count only while it is the one selected. */
export function useCrashChanges(simulated: boolean): { version: string; latest: LatestCrash | null } | undefined {
  return useSubscription(trpc.crashes.changes.subscriptionOptions({ simulated, app: useRouteParam('app') })).data
}
