import { type ReactElement, type ReactNode, useState } from 'react'
import type { PickedFile } from '../backend/staging.ts'
import { showFailure } from './toast.tsx'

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

export function picked(files: FileList | null): PickedFile[] {
  return [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }))
}

/** The items can be asked for only while the drop event lasts. */
async function readDrop({ items }: DataTransfer): Promise<PickedFile[]> {
  const reads = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()]
    return entry?.isDirectory ? readEntry(entry, '') : file ? [{ name: file.name, file }] : []
  })
  return (await Promise.all(reads)).flat()
}

interface DropAreaProps {
  hint: string
  onDrop(files: PickedFile[]): void
  children: ReactNode
}

export function DropArea({ hint, onDrop, children }: DropAreaProps): ReactElement {
  const [isOver, setOver] = useState(false)
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each area has a button that does the same by keyboard
    <div
      className="drop-area"
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return
        event.preventDefault()
        setOver(true)
      }}
      onDragLeave={({ currentTarget, relatedTarget }) => setOver(currentTarget.contains(relatedTarget as Node | null))}
      onDrop={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return
        event.preventDefault()
        setOver(false)
        readDrop(event.dataTransfer).then((files) => files.length > 0 && onDrop(files), showFailure)
      }}
    >
      {children}
      {isOver && <div className="drop-hint">{hint}</div>}
    </div>
  )
}
