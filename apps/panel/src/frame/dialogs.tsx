import { t } from 'i18next'
import type { ReactElement } from 'react'
import type { Devices } from '../features/devices/index.ts'
import { closeDialog, useOpenDialog } from '../shared/commands/open-dialog.ts'
import { TypeAhead } from '../ui/input/typing.ts'
import { Lazy } from '../ui/lazy/lazy.tsx'
import { showToast } from '../ui/overlays/toast.tsx'
import { Boundary } from './boundary.tsx'

function closeFailedDialog(): void {
  closeDialog()
  showToast(t('frame.dialogFailed'), 'error')
}

/** A dialog's code is fetched when the dialog is first opened. */
export function Dialogs({ devices }: { devices: Devices }): ReactElement | null {
  const open = useOpenDialog()
  if (!open) return null
  const whileLoading = <TypeAhead until="dialog" onEscape={closeDialog} />
  return (
    <Boundary key={open.kind} onFailure={closeFailedDialog}>
      {open.kind === 'palette' && (
        <Lazy id="palette" load={() => import('./commands/palette.tsx')} props={{ devices }} fallback={whileLoading} />
      )}
      {open.kind === 'shortcuts' && (
        <Lazy id="shortcuts" load={() => import('./commands/shortcut-sheet.tsx')} props={{}} fallback={whileLoading} />
      )}
      {open.kind === 'disk-use' && (
        <Lazy
          id="disk-use"
          load={() => import('../features/storage/disk-use-dialog.tsx')}
          props={{}}
          fallback={whileLoading}
        />
      )}
      {(open.kind === 'pair' || open.kind === 'connect') && (
        <Lazy
          id="wireless"
          load={() => import('../features/devices/wireless-dialogs.tsx')}
          props={{ step: open }}
          fallback={whileLoading}
        />
      )}
    </Boundary>
  )
}
