import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate } from '../../routing/route.ts'
import { Field, FormDialog } from '../../shared/form-dialog.tsx'
import { useSource } from '../../shared/source.ts'
import { setChosenTime } from '../../shared/time/shared-time.ts'
import { focusLogList } from './list/log-list.tsx'
import { callsFor } from './log-calls.ts'

export default function TimeDialog({ onClose }: { onClose(): void }): ReactElement {
  const { t } = useTranslation('translation', { keyPrefix: 'logs.time' })
  const { id } = useSource()
  const go = async (time: string, signal: AbortSignal): Promise<void> => {
    const chosen = await callsFor(id).atTime(id, time, signal)
    setChosenTime(chosen)
    navigate({ line: chosen.rows.line }, 'push')
    onClose()
    // The list cannot take the focus until the dialog has gone.
    requestAnimationFrame(focusLogList)
  }
  return (
    <FormDialog
      title={t('title')}
      submitLabel={t('submit')}
      onSubmit={(field, signal) => go(field('time'), signal)}
      onClose={onClose}
    >
      <Field name="time" autoFocus label={t('label')} hint={t('hint')} placeholder="03:10" />
    </FormDialog>
  )
}
