import { createStore } from '../../ui/state/store.ts'

/** Pairing leads on to connecting, at the same address and another port. */
export type WirelessStep = { kind: 'pair' } | { kind: 'connect'; pairedHost?: string }

const dialog = createStore<{ kind: 'palette' | 'shortcuts' | 'disk-use' } | WirelessStep | null>(null)

/** Only one of the dialogs that belong to no tab is open at a time. */
export const { use: useOpenDialog, set: openDialog } = dialog
export const closeDialog = (): void => dialog.set(null)
