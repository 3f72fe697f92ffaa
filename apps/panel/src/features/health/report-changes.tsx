import { showInvisible } from '@droiddeck/android'
import { useQuery } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { findingText } from './finding-text.ts'

export function ReportChanges({ ids }: { ids: [number, number] }): ReactElement {
  const { t } = useTranslation()
  const query = useQuery(trpc.health.changes.queryOptions(ids, { staleTime: Infinity }))
  return (
    <Loaded query={query} failedTitle={t('health.failed')}>
      {({ newFindings, goneFindings, facts, newTags }) => {
        const rows = [
          ...newFindings.map((finding) => [t('health.newIssue'), findingText(finding, t)]),
          ...goneFindings.map((finding) => [t('health.goneIssue'), findingText(finding, t)]),
          ...facts.map(({ fact, from, to }) => [t(`health.facts.${fact}`), showInvisible(`${from} → ${to}`)]),
          ...(newTags[0] ? [[t('health.newTags'), showInvisible(newTags.join(', '))]] : []),
        ]
        if (rows.length === 0) return <p className="details">{t('health.noChange')}</p>
        return (
          <ul className="changes" aria-label={t('health.changes')}>
            {rows.map(([what, text = '']) => (
              <li key={`${what} ${text}`}>
                <b>{what}</b>
                <span>{text}</span>
              </li>
            ))}
          </ul>
        )
      }}
    </Loaded>
  )
}
