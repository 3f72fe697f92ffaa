import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'

export function SimulatedBadge(): ReactElement {
  const { t } = useTranslation()
  return <span className="badge">{t('simulator.badge')}</span>
}
