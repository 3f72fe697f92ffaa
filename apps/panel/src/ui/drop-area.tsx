import { type DragEvent, type ReactElement, type ReactNode, useState } from 'react'
import { flushSync } from 'react-dom'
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

/** React passes a dialog's events up to the area that opened it, though the dialog lies over the page. */
const isInArea = ({ currentTarget, target }: DragEvent): boolean => currentTarget.contains(target as Node)

interface DropAreaProps {
  hint: string
  onDrop(files: PickedFile[]): void
  children: ReactNode
}

export function DropArea({ hint, onDrop, children }: DropAreaProps): ReactElement {
  const [isOver, setOver] = useState(false)
  const accept = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    // The hint has to be there for the drag's next event, which may be the drop.
    flushSync(() => setOver(isInArea(event)))
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each area has a button that does the same by keyboard
    <div
      className="drop-area"
      // Otherwise a drop is refused if what lies under the pointer has only just been drawn.
      onDragEnter={accept}
      onDragOver={accept}
      // The pointer sends no such event while it drags, so the drag has ended.
      onPointerMove={() => setOver(false)}
      onDragLeave={({ currentTarget, relatedTarget }) => setOver(currentTarget.contains(relatedTarget as Node | null))}
      onDrop={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return
        event.preventDefault()
        setOver(false)
        if (!isInArea(event)) return
        readDrop(event.dataTransfer).then((files) => files.length > 0 && onDrop(files), showFailure)
      }}
    >
      {children}
      {isOver && <div className="drop-hint">{hint}</div>}
    </div>
  )
}
