import type { TFunction } from 'i18next'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import type { Outputs } from '../../backend/client.ts'
import { labelOf, messageText } from '../../i18n/backend-words.ts'
import { UNITS } from '../../shared/profile-charts/tracks.ts'
import { unitOf } from '../../shared/profile-charts/unit-of.ts'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { formatSpan } from '../../ui/time-axis/time-axis.ts'

export type Compared = Extract<Outputs['profiler']['baseline'], { command: 'compare' }>
type Diff = Compared['diffs'][number]

const TONES = {
  regression: 'red',
  worse: 'amber',
  better: 'green',
  same: 'muted',
  'not-judged': '',
  'too-few-frames': '',
}

/** A share changes by points, so that this is not taken for the relative change beside it. */
function amountOf(field: string, value: number, t: TFunction): string {
  return /percent$/i.test(field) ? t('profiler.points', { points: Number(value.toFixed(1)) }) : unitOf(field)(value)
}

export function Comparison({ compared }: { compared: Compared }): ReactElement {
  const { t } = useTranslation()
  const { diffs, regressions, notes, memoryTrend, current, thresholdPercent } = compared

  const verdictOf = ({ verdict }: Diff): ReactElement => (
    <span className={TONES[verdict] ? `badge ${TONES[verdict]}` : 'details'}>{t(`profiler.verdicts.${verdict}`)}</span>
  )
  const columns: TableColumn<Diff>[] = [
    {
      id: 'field',
      label: t('profiler.measure'),
      kind: 'main',
      cell: ({ field }) => labelOf('profiler.fields', field.replace('.', '-')),
    },
    { id: 'from', label: t('profiler.baseline'), kind: 'number', cell: ({ field, from }) => unitOf(field)(from) },
    { id: 'to', label: t('profiler.now'), kind: 'number', cell: ({ field, to }) => unitOf(field)(to) },
    {
      id: 'change',
      label: t('profiler.change'),
      kind: 'wide',
      cell: ({ field, delta, deltaPercent }) => {
        const sign = delta > 0 ? '+' : '−'
        const relative = deltaPercent ? ` (${sign}${UNITS.percent(Math.abs(deltaPercent))})` : ''
        const amount = amountOf(field, Math.abs(delta), t)
        return amount !== amountOf(field, 0, t) && `${sign}${amount}${relative}`
      },
    },
    {
      id: 'floor',
      label: t('profiler.floor'),
      kind: 'wide',
      cell: ({ field, floor }) => floor !== null && `±${amountOf(field, floor, t)}`,
    },
    { id: 'verdict', label: t('profiler.verdict'), cell: verdictOf },
  ]
  const isJudged = diffs.some(({ verdict }) => TONES[verdict])
  return (
    <>
      <Banner tone={regressions[0] ? 'error' : isJudged ? 'info' : 'warning'}>
        {regressions[0]
          ? t('profiler.regressions', { count: regressions.length })
          : t(isJudged ? 'profiler.noRegression' : 'profiler.nothingJudged', { thresholdPercent })}{' '}
        {memoryTrend?.steadyGrowth &&
          t('profiler.growth', {
            slope: UNITS.perMinute(memoryTrend.slopeKbPerMinute),
            span: formatSpan(memoryTrend.spanMs),
          })}
      </Banner>
      {[
        ...current.problems.map(messageText),
        ...compared.unjudged.map((line) => t('profiler.notJudged', { what: messageText(line) })),
        ...notes.map(messageText),
      ].map((note) => (
        <Banner key={note} tone="warning">
          {note}
        </Banner>
      ))}
      <DataTable label={t('profiler.comparison')} columns={columns} items={diffs} keyOf={({ field }) => field} />
    </>
  )
}
