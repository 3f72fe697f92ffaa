// What Logcat and Crashes show: the selected device, or what stands in its place.
import type { DeviceSummary, FileSummary, ListedLog } from '@droiddeck/core'
import { createContext, use } from 'react'

export type Source = { id: string; name: string } & (
  | { kind: 'device'; device: DeviceSummary; file: null; app: string | null }
  // The app in the top bar is one of the device's, so it narrows none of the others.
  | { kind: 'file'; device: null; file: FileSummary; app: null }
  | { kind: 'gone' | 'all'; device: null; file: null; app: null }
)

/** All devices' logs, merged. Its id is also its name in the URL. */
export const ALL_DEVICES: Source = { kind: 'all', id: '*', name: 'all', device: null, file: null, app: null }

export function deviceSource(device: DeviceSummary, app: string | null): Source {
  return { kind: 'device', id: device.id, name: device.serial, device, file: null, app }
}

export function goneSource({ id, serial }: ListedLog): Source {
  return { kind: 'gone', id, name: serial, device: null, file: null, app: null }
}

export function fileSource(file: FileSummary): Source {
  return { kind: 'file', id: file.id, name: file.name, device: null, file, app: null }
}

export const SourceContext = createContext<Source | null>(null)

export function useSource(): Source {
  const source = use(SourceContext)
  if (!source) throw new Error('Only the tabs that can show a file have a source.')
  return source
}
