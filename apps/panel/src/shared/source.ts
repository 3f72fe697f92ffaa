// What Logcat and Crashes show: the selected device, or an opened file in its place.
import type { DeviceSummary, FileSummary } from '@droiddeck/core'
import { createContext, use } from 'react'

export type Source = { id: string; name: string } & (
  | { device: DeviceSummary; file: null; app: string | null }
  // The app in the top bar is one of the device's, so it does not narrow a file.
  | { device: null; file: FileSummary; app: null }
)

export function deviceSource(device: DeviceSummary, app: string | null): Source {
  return { id: device.id, name: device.serial, device, file: null, app }
}

export function fileSource(file: FileSummary): Source {
  return { id: file.id, name: file.name, device: null, file, app: null }
}

export const SourceContext = createContext<Source | null>(null)

export function useSource(): Source {
  const source = use(SourceContext)
  if (!source) throw new Error('Only the tabs that can show a file have a source.')
  return source
}
