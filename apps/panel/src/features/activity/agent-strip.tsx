import { useQuery } from '@tanstack/react-query'
import { Bot } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate } from '../../routing/route.ts'
import { OutcomeBadge } from '../../shared/outcome-badge.tsx'
import { SimulatedBadge } from '../../shared/simulated-badge.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Revealed } from '../../ui/content/revealed.tsx'
import './agent-strip.css'

const SHOWN = 4
const RECENT_MS = 60 * 60_000
const SUMMARY_CHARS = 200

/** What agents have done in the last hour, reads included, the newest first. */
export function AgentStrip(): ReactElement | null {
  const { t } = useTranslation()
  const latest = useQuery(trpc.activity.operations.queryOptions({ callerKind: 'agent', limit: SHOWN }))
  useLedgerChanges('all', () => void latest.refetch())
  const recent = latest.data?.filter(({ time }) => latest.dataUpdatedAt - Date.parse(time) < RECENT_MS) ?? []
  if (recent.length === 0) return null
  return (
    <aside className="agent-strip" aria-label={t('activity.latest')}>
      <Bot size={14} aria-hidden />
      {recent.map(({ id, time, outcome, simulated, ...operation }) => (
        <Button key={id} onPress={() => navigate({ tab: 'activity' }, 'push')}>
          <OutcomeBadge outcome={outcome} />
          {simulated && <SimulatedBadge />}
          <Revealed
            text={messageText(operation.summary).slice(0, SUMMARY_CHARS).replaceAll('\n', ' ').trim().toWellFormed()}
          />
          <time className="details">{formatMoment(time)}</time>
        </Button>
      ))}
    </aside>
  )
}
