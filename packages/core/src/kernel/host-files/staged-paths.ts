// A browser's files pass through folders on this machine whose names mean nothing to the person.
import { sep } from 'node:path'

const stagingFolders = new Set<string>()

/** Until the returned function is called, messages name a file in this folder by its path below it. */
export function hideStagingFolder(folder: string): () => void {
  stagingFolders.add(folder)
  return () => stagingFolders.delete(folder)
}

export function withoutStagingFolders(text: string): string {
  let shown = text
  for (const folder of stagingFolders) {
    // The panel joins with a slash on every system.
    shown = shown
      .replaceAll(folder + sep, '')
      .replaceAll(`${folder}/`, '')
      .replaceAll(folder, 'the upload')
  }
  return shown
}
