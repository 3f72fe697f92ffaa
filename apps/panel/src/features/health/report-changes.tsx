import { showInvisible } from '@droiddeck/android'
import { useQuery } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { Loaded } from '../../ui/query-state.tsx'

export function ReportChanges({ ids }: { ids: [number, number] }): ReactElement {
  const { t } = useTranslation()
  const query = useQuery(trpc.health.changes.queryOptions(ids, { staleTime: Infinity }))
  return (
    <Loaded query={query} failedTitle={t('health.failed')}>
      {({ newIssues, goneIssues, facts, newTags }) => {
        const rows = [
          ...newIssues.map((text) => [t('health.newIssue'), text]),
          ...goneIssues.map((text) => [t('health.goneIssue'), text]),
          ...facts.map(({ fact, from, to }) => [t(`health.facts.${fact}`), `${from} → ${to}`]),
          ...(newTags[0] ? [[t('health.newTags'), newTags.join(', ')]] : []),
        ]
        if (rows.length === 0) return <p className="details">{t('health.noChange')}</p>
        return (
          <ul className="changes" aria-label={t('health.changes')}>
            {rows.map(([what, text = '']) => (
              <li key={`${what} ${text}`}>
                <b>{what}</b>
                <span>{showInvisible(text)}</span>
              </li>
            ))}
          </ul>
        )
      }}
    </Loaded>
  )
}
