import { type DragEvent, type ReactElement, type ReactNode, useState } from 'react'
import { flushSync } from 'react-dom'
import { showToast } from '../overlays/toast.tsx'
import { type PickedFile, readDrop } from './picked-files.ts'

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
        readDrop(event.dataTransfer).then(
          (files) => files.length > 0 && onDrop(files),
          (error: Error) => showToast(error.message, 'error'),
        )
      }}
    >
      {children}
      {isOver && <div className="drop-hint">{hint}</div>}
    </div>
  )
}
