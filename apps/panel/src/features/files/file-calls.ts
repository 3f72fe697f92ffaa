import type { DeviceSummary } from '@droiddeck/core'
import { client, type Outputs } from '../../backend/client.ts'
import { download, type PickedFile, upload, withStage } from '../../backend/staging.ts'
import { saveFile } from '../../ui/save-file.ts'

type Result = Outputs['files']['run']
export type Listing = Extract<Result, { operation: 'ls' }>
export type ListedFile = Listing['entries'][number]
type Transfer = Extract<Result, { files: number }>

export const isFolder = ({ type, leadsTo }: ListedFile): boolean => (leadsTo ?? type) === 'directory'
export const inFolder = (folder: string, name: string): string => `${folder.replace(/\/+$/, '')}/${name}`
export const parentOf = (path: string): string => path.replace(/\/+[^/]+\/*$/, '') || '/'

/** The names that land in the folder itself. */
export const topNames = (files: readonly PickedFile[]): string[] => [
  ...new Set(files.map(({ name }) => name.split('/')[0] ?? '')),
]

export function listFolder({ serial }: DeviceSummary, devicePath: string, signal?: AbortSignal): Promise<Listing> {
  // With the slash, a file is an error and not a list of one.
  return client.files.run.mutate(
    { serial, operation: 'ls', devicePath: inFolder(devicePath, '') },
    { signal },
  ) as Promise<Listing>
}

export function uploadTo({ serial }: DeviceSummary, folder: string, files: readonly PickedFile[]): Promise<void> {
  return withStage(async (stage) => {
    await upload(stage, files)
    for (const name of topNames(files)) {
      await client.files.run.mutate({
        serial,
        operation: 'push',
        localPath: `${stage.folder}/${name}`,
        devicePath: inFolder(folder, ''),
      })
    }
  })
}

/** Gives what a folder held that was left out. */
export function downloadFrom(
  { serial }: DeviceSummary,
  folder: string,
  entry: ListedFile,
): Promise<Transfer['skipped']> {
  return withStage(async (stage) => {
    const request = { serial, devicePath: inFolder(folder, entry.name), localPath: `${stage.folder}/download` }
    const { bytes, skipped } = (await client.files.run.mutate({ ...request, operation: 'pull' })) as Transfer
    saveFile(await download(stage, 'download', entry.name, bytes), isFolder(entry) ? `${entry.name}.zip` : entry.name)
    return skipped
  })
}
