import { type PointerEvent, type ReactElement, useRef } from 'react'
import { useTranslation } from 'react-i18next'

const MIN_THUMB_PX = 28

interface ScrollbarProps {
  controls: string
  total: number
  visible: { first: number; count: number }
  /** Where the list is, shown while the thumb is held. */
  label: string | null
  /** The share of the rows that is to lie above the screen; 1 is the very end. */
  onSeek(share: number): void
}

/** Spans the whole view, however many rows it has. */
export function Scrollbar({ controls, total, visible, label, onSeek }: ScrollbarProps): ReactElement {
  const { t } = useTranslation()
  const thumb = useRef<HTMLDivElement>(null)
  /** How far down the thumb it was taken hold of. */
  const grip = useRef(0)
  const hidden = Math.max(0, total - visible.count)
  const position = hidden === 0 ? 1 : Math.min(1, visible.first / hidden)

  const seek = ({ currentTarget, clientY }: PointerEvent<HTMLElement>): void => {
    const track = currentTarget.getBoundingClientRect()
    const wanted = (clientY - grip.current - track.top) / (track.height - (thumb.current?.offsetHeight ?? 0))
    onSeek(wanted >= 1 ? 1 : (Math.max(0, wanted) * hidden) / total)
  }

  return (
    <div
      className="log-scrollbar"
      role="scrollbar"
      tabIndex={-1}
      aria-label={t('logs.position')}
      aria-controls={controls}
      aria-valuenow={Math.round(position * 100)}
      aria-valuetext={label ?? undefined}
      onPointerDown={(event) => {
        if (!thumb.current) return
        const { top, height } = thumb.current.getBoundingClientRect()
        const isOnThumb = event.target === thumb.current
        grip.current = isOnThumb ? event.clientY - top : height / 2
        event.preventDefault()
        event.currentTarget.setPointerCapture(event.pointerId)
        if (!isOnThumb) seek(event)
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && seek(event)}
    >
      {hidden > 0 && (
        <div
          ref={thumb}
          style={{
            height: `max(${MIN_THUMB_PX}px, ${(100 * visible.count) / total}%)`,
            top: `${position * 100}%`,
            translate: `0 ${-position * 100}%`,
          }}
        >
          {label && <span className="thumb-label">{label}</span>}
        </div>
      )}
    </div>
  )
}
