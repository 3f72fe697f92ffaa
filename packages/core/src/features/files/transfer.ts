import { formatBytes } from '@droiddeck/android'
import type { Call } from '../../kernel/calls/tool.ts'
import type { Ending } from '../../kernel/ledger/operation.ts'
import { counted } from '../../kernel/text-form.ts'
import type { Device } from '../devices/index.ts'
import { type Skipped, type TreeEntry, totalBytes } from './device-tree.ts'
import type { Renamed } from './download-names.ts'
import type { FilesServices } from './feature.ts'

export type FileCall = Call<{ devicePath: string; localPath?: string; recursive?: boolean }, FilesServices> & {
  device: Device
}

export interface Transfer {
  operation: 'pull' | 'push'
  devicePath: string
  localPath: string
  files: number
  bytes: number
  /** What a folder held that was not transferred. */
  skipped: Skipped[]
  /** For a folder that the panel downloads: what has another name there. */
  renamed?: Renamed[]
}

export function sizeOf(entries: readonly Pick<TreeEntry, 'facts'>[]): string {
  const files = entries.filter(({ facts }) => facts.type !== 'directory')
  return `${counted(files.length, 'file')}, ${formatBytes(totalBytes(files))}`
}

export function endingOf({ files, bytes, skipped }: Transfer): Ending {
  const left = skipped.length > 0 ? ` ${skipped.length} skipped.` : ''
  return { outcome: 'ok', message: `${counted(files, 'file')}, ${formatBytes(bytes)}.${left}` }
}
