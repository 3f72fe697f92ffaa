import { showInvisible } from '@droiddeck/android'
import type { DeviceSummary } from '@droiddeck/core'
import { t } from 'i18next'
import { client, type Outputs } from '../../backend/client.ts'
import { download, type Stage, upload, withStage } from '../../backend/staging.ts'
import type { PickedFile } from '../../ui/controls/picked-files.ts'
import { savableName, saveFile } from '../../ui/save-file.ts'

type Result = Outputs['files']['run']
export type Listing = Extract<Result, { operation: 'ls' }>
export type ListedFile = Listing['entries'][number]
export type Transfer = Extract<Result, { files: number }>

const BY_NAME = new Intl.Collator(undefined, { numeric: true })

export const isFolder = ({ type, leadsTo }: ListedFile): boolean => (leadsTo ?? type) === 'directory'
export const inFolder = (folder: string, name: string): string => `${folder.replace(/\/+$/, '')}/${name}`
export const parentOf = (path: string): string => path.replace(/\/+[^/]+\/*$/, '') || '/'

/** What was typed, from the folder that is open. */
export function typedPath(folder: string, typed: string): string {
  const names: string[] = []
  for (const name of (typed.startsWith('/') ? typed : inFolder(folder, typed)).split('/')) {
    if (name === '..') names.pop()
    else if (name !== '' && name !== '.') names.push(name)
  }
  return `/${names.join('/')}`
}

const SHARED_STORAGE = /^\/(sdcard|storage|mnt)(\/|$)/

/** The uploaded names that the folder has already. It throws if a file would replace a folder, or a folder a file. */
function namesTaken({ entries }: Listing, folder: string, files: readonly PickedFile[]): string[] {
  const fold = (name: string): string => (SHARED_STORAGE.test(folder) ? name.toLowerCase() : name)
  const byName = new Map(entries.map((entry) => [fold(entry.name), entry]))
  const arriving = new Map(files.map(({ name }) => [name.replace(/\/.*/s, ''), name.includes('/')]))
  for (const [name, isArrivingFolder] of arriving) {
    const there = byName.get(fold(name))
    if (there?.type && isFolder(there) !== isArrivingFolder)
      throw new Error(
        t(isArrivingFolder ? 'files.fileInTheWay' : 'files.folderInTheWay', { name: showInvisible(there.name) }),
      )
  }
  // A link may lead to storage that ignores case, so the question is asked wherever it might matter.
  const names = new Set(entries.map(({ name }) => name.toLowerCase()))
  return [...arriving.keys()].filter((name) => names.has(name.toLowerCase()))
}

export async function listFolder(
  { serial }: DeviceSummary,
  devicePath: string,
  signal?: AbortSignal,
): Promise<Listing> {
  const listing = (await client.files.run.mutate({ serial, operation: 'ls', devicePath }, { signal })) as Listing
  if (!listing.isFolder) throw new Error(t('files.notAFolder', { path: devicePath }))
  listing.entries.sort((a, b) => Number(isFolder(b)) - Number(isFolder(a)) || BY_NAME.compare(a.name, b.name))
  return listing
}

/** If the upload would replace a name that is not in `agreed`, this sends nothing and gives all that it would replace. */
export async function uploadTo(
  device: DeviceSummary,
  folder: string,
  files: readonly PickedFile[],
  agreed: readonly string[],
): Promise<Transfer | { taken: string[] }> {
  const findUnagreed = async (): Promise<{ taken: string[] } | null> => {
    const taken = namesTaken(await listFolder(device, folder), folder, files)
    return new Set(taken).isSubsetOf(new Set(agreed)) ? null : { taken }
  }
  const send = async (stage: Stage): Promise<Transfer | { taken: string[] }> => {
    await upload(stage, files)
    // The files go as one push, so that all of them arrive or none.
    const request = { serial: device.serial, localPath: `${stage.folder}/.`, devicePath: folder }
    // The upload may have taken minutes, in which the folder can change.
    return (await findUnagreed()) ?? ((await client.files.run.mutate({ ...request, operation: 'push' })) as Transfer)
  }
  return (await findUnagreed()) ?? withStage(send)
}

export interface Download extends Pick<Required<Transfer>, 'skipped' | 'renamed'> {
  devicePath: string
  savedAs: string
}

export function downloadFrom({ serial }: DeviceSummary, folder: string, entry: ListedFile): Promise<Download> {
  return withStage(async (stage) => {
    const devicePath = inFolder(folder, entry.name)
    const request = { serial, devicePath, localPath: `${stage.folder}/download` }
    const { bytes, skipped, renamed } = (await client.files.run.mutate({ ...request, operation: 'pull' })) as Transfer
    // Only a folder's result has `renamed`, and the list on the page may be old.
    const wanted = renamed ? `${entry.name}.zip` : entry.name
    const savedAs = savableName(wanted)
    saveFile(await download(stage, 'download', entry.name, bytes), savedAs)
    const own = savedAs === wanted ? [] : [{ path: devicePath, name: savedAs }]
    return { devicePath, savedAs, skipped, renamed: [...own, ...(renamed ?? [])] }
  })
}
