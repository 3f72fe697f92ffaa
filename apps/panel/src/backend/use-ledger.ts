import { useSubscription } from '@trpc/tanstack-react-query'
import { useOnChange } from '../ui/state/use-on-change.ts'
import { trpc } from './client.ts'

/** Calls back when the ledger has changed: at all, or by an interaction or a change that has ended, whoever made it. */
export function useLedgerChanges(scope: 'all' | 'actions', onChange: () => void): void {
  const version = useSubscription(trpc.activity.ledgerChanges.subscriptionOptions()).data?.[scope]
  useOnChange(version, onChange)
}
