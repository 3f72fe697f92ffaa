import type { Operation } from '@droiddeck/core'
import { Bot, Undo2, User } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate } from '../../routing/route.ts'
import { OutcomeBadge } from '../../shared/outcome-badge.tsx'
import { SimulatedBadge } from '../../shared/simulated-badge.tsx'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { LongText } from './long-text.tsx'

/** With these, the message is advice for the agent, and tells a person nothing more. */
const SAYS_ALL: readonly Operation['approval'][] = ['unavailable', 'expired', 'denied-by-config', 'withdrawn']

/** Whether it is an app's latest install, and no later operation is about another of its builds. */
function isLatestInstall(operation: Operation, operations: readonly Operation[]): boolean {
  if (operation.tool !== 'adb_install' || operation.build === null) return false
  const later = operations.filter(
    ({ id, serial, package: name }) => id > operation.id && serial === operation.serial && name === operation.package,
  )
  return later.every(({ tool, build }) => build === null || (build === operation.build && tool !== 'adb_install'))
}

function Description({ operation }: { operation: Operation }): ReactElement {
  const { t } = useTranslation()
  const { message, code, time, caller, callerKind, serial, simulated, tool, id, approval } = operation
  const Icon = callerKind === 'agent' ? Bot : User
  const facts = [serial, tool, approval !== 'not-needed' && t(`operation.approval.${approval}`), `#${id}`]
  return (
    <div className="operation">
      <LongText text={messageText(operation.summary)} />
      {message && !SAYS_ALL.includes(approval) && (
        <span className={code && operation.outcome !== 'refused' ? 'operation-error' : 'details'}>
          <LongText
            text={
              code
                ? `${code}: ${messageText(message)}`
                : tool === 'adb_annotate'
                  ? String(message)
                  : messageText(message)
            }
          />
        </span>
      )}
      <span className="details operation-facts">
        <span className="when-narrow">{formatMoment(time)} · </span>
        <Icon size={13} aria-hidden /> <Revealed text={[messageText(caller), ...facts].filter(Boolean).join(' · ')} />{' '}
        {simulated && <SimulatedBadge />}
      </span>
    </div>
  )
}

export function OperationTable({
  operations,
  footer,
}: {
  operations: readonly Operation[]
  footer: ReactNode
}): ReactElement {
  const { t } = useTranslation()
  const columns: TableColumn<Operation>[] = [
    {
      id: 'time',
      label: t('activity.time'),
      kind: 'wide',
      cell: ({ time }) => <time title={time}>{formatMoment(time)}</time>,
    },
    {
      id: 'outcome',
      label: t('activity.outcome'),
      cell: ({ outcome }) => <OutcomeBadge outcome={outcome} />,
    },
    {
      id: 'operation',
      label: t('activity.operation'),
      kind: 'main',
      cell: (operation) => (
        <div className="operation-cell">
          <Description operation={operation} />
          {isLatestInstall(operation, operations) && (
            <Button
              icon={Undo2}
              onPress={() =>
                navigate({ tab: 'apps', device: operation.serial, app: operation.package, rollback: 'ask' }, 'push')
              }
            >
              {t('builds.rollBack')}
            </Button>
          )}
        </div>
      ),
    },
  ]
  return (
    <DataTable label={t('activity.tab')} columns={columns} items={operations} keyOf={({ id }) => id} footer={footer} />
  )
}
