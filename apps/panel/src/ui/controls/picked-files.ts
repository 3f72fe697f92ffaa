/** `name` has a slash between its parts. An entry without a file is a folder, whose name ends in a slash. */
export interface PickedFile {
  name: string
  file: File | null
}

async function readEntry(entry: FileSystemEntry, prefix: string): Promise<PickedFile[]> {
  const name = prefix + entry.name
  if (entry.isFile)
    return [{ name, file: await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) }]
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: PickedFile[] = [{ name: `${name}/`, file: null }]
  // A folder is read in batches, and has ended at an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))
    if (batch.length === 0) return found
    for (const child of batch) found.push(...(await readEntry(child, `${name}/`)))
  }
}

export function pickedFiles(files: FileList | null): PickedFile[] {
  return [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }))
}

/** The items can be asked for only while the drop event lasts. */
export async function readDrop({ items }: DataTransfer): Promise<PickedFile[]> {
  const reads = [...items].map((item) => {
    const entry = item.webkitGetAsEntry()
    const file = item.getAsFile()
    return entry?.isDirectory ? readEntry(entry, '') : file ? [{ name: file.name, file }] : []
  })
  return (await Promise.all(reads)).flat()
}
