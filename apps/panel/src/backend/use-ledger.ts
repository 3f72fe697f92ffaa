import { useSubscription } from '@trpc/tanstack-react-query'
import { useEffect, useEffectEvent } from 'react'
import { trpc } from './client.ts'

/** Calls back when the ledger has changed: at all, or by an interaction or a change that has ended, whoever made it. */
export function useLedgerChanges(scope: 'all' | 'actions', onChange: () => void): void {
  const version = useSubscription(trpc.activity.ledgerChanges.subscriptionOptions()).data?.[scope]
  const changed = useEffectEvent(onChange)
  useEffect(() => {
    if (version !== undefined) changed()
  }, [version])
}
