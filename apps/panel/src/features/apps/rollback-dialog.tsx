import type { DeviceSummary, KnownBuild } from '@droiddeck/core'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { FormDialog } from '../../shared/form-dialog.tsx'
import { CheckBox } from '../../ui/controls/controls.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { buildLabel } from './build-label.ts'

interface RollbackDialogProps {
  device: DeviceSummary
  build: KnownBuild
  /** Why this is the last known good build, if it is. */
  basis: 'marked-good' | 'previous' | null
  onClose(): void
}

export function RollbackDialog({ device, build, basis, onClose }: RollbackDialogProps): ReactElement {
  const { t } = useTranslation()
  const [allowDataLoss, setAllowDataLoss] = useState(false)
  const name = build.package
  const version = buildLabel(build)
  return (
    <FormDialog
      isDestructive={allowDataLoss}
      title={t('builds.dialog.title', { name })}
      submitLabel={t('builds.dialog.submit')}
      busyLabel={t('builds.dialog.busy')}
      onClose={onClose}
      onSubmit={async (_, signal) => {
        const request = { serial: device.serial, package: name, to: build.id, allowDataLoss }
        const result = await client.activity.ledger.mutate({ ...request, command: 'rollback' }, { signal })
        if (result.command === 'rollback') {
          const outcome = result.basis === 'installed' ? 'backAlready' : result.dataLost ? 'backWithoutData' : 'back'
          showToast(
            t(`builds.${outcome}`, { name: result.package, version: buildLabel({ ...result, id: result.build }) }),
          )
        }
        onClose()
      }}
    >
      <p>
        {t('builds.dialog.what', { version, device: device.model ?? device.serial })}{' '}
        {basis && t(`builds.basis.${basis}`)}
      </p>
      <CheckBox isSelected={allowDataLoss} onChange={setAllowDataLoss}>
        {t('builds.dialog.allowDataLoss', { name })}
      </CheckBox>
    </FormDialog>
  )
}
