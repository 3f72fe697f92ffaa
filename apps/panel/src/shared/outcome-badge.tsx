import type { Operation } from '@droiddeck/core'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'

const TONES = { ok: 'green', failed: 'red', refused: 'muted', unknown: 'amber', waiting: 'amber', running: 'blue' }

export function OutcomeBadge({ outcome }: Pick<Operation, 'outcome'>): ReactElement {
  const { t } = useTranslation()
  return <span className={`badge ${TONES[outcome]}`}>{t(`operation.outcomes.${outcome}`)}</span>
}
