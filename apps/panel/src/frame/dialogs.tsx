import { t } from 'i18next'
import type { FC, ReactElement } from 'react'
import type { Devices } from '../features/devices/use-devices.ts'
import { showToast } from '../ui/toast.tsx'
import { useLazy } from '../ui/use-lazy.ts'
import { Boundary } from './boundary.tsx'
import { closeDialog, useOpenDialog } from './open-dialog.ts'

interface LazyProps<Props> {
  id: string
  load(): Promise<{ default: FC<Props> }>
  props: Props
}

function Lazy<Props extends object>({ id, load, props }: LazyProps<Props>): ReactElement | undefined {
  const Dialog = useLazy(id, load)?.default
  return Dialog && <Dialog {...props} />
}

function giveUp(): void {
  closeDialog()
  showToast(t('frame.dialogFailed'), 'error')
}

/** Each is fetched when it is first opened. */
export function Dialogs({ devices }: { devices: Devices }): ReactElement | null {
  const open = useOpenDialog()
  if (!open) return null
  return (
    <Boundary key={open.kind} onFailure={giveUp}>
      {open.kind === 'palette' && (
        <Lazy id="palette" load={() => import('./commands/palette.tsx')} props={{ devices }} />
      )}
      {open.kind === 'shortcuts' && (
        <Lazy id="shortcuts" load={() => import('./commands/shortcut-sheet.tsx')} props={{}} />
      )}
      {(open.kind === 'pair' || open.kind === 'connect') && (
        <Lazy id="wireless" load={() => import('../features/devices/wireless-dialogs.tsx')} props={{ step: open }} />
      )}
    </Boundary>
  )
}
