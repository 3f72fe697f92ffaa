import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'

export function Verdict({ verdict }: { verdict: 'ok' | 'attention' | undefined }): ReactElement {
  const { t } = useTranslation()
  const tone = { ok: 'green', attention: 'red', none: 'muted' }[verdict ?? 'none']
  return <span className={`badge ${tone}`}>{t(`health.verdicts.${verdict ?? 'none'}`)}</span>
}
