import { type HTMLAttributes, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { TimeRange } from '../../ui/time-axis/time-axis.ts'
import { shortcutOf } from '../commands/shortcuts.ts'
import { setSharedCursor, useSharedCursor, withdrawSharedCursor } from './shared-time.ts'

const MIN_DRAG_PIXELS = 4
const KEY_STEPS = 50

/** What can be done to a time axis. */
export interface TimeControls {
  selection: TimeRange | null
  select(selection: TimeRange | null): void
  /** A factor above 1 shows more time. `at` is the share of the width that stays where it is. */
  zoom(factor: number, at: number): void
  /** Moves the axis by a share of its width. */
  pan(share: number): void
}

const ordered = (a: number, b: number): TimeRange | null =>
  a === b ? null : { from: Math.min(a, b), to: Math.max(a, b) }

/** Pointing moves the cursor, dragging selects, and with Shift it pans. The keys do the same. */
export function useTimeGestures(
  area: RefObject<HTMLElement | null>,
  range: TimeRange,
  controls: TimeControls | undefined,
  /** Whether the axis is on the device's clock, so that other views show its cursor too. */
  isShared = false,
): { cursor: number | null; handlers: HTMLAttributes<HTMLElement> } {
  const [cursorAt, setCursorAt] = useState<number | null>(null)
  const drag = useRef<{ x: number; time: number; isPan: boolean } | null>(null)
  const keyAnchor = useRef<number | null>(null)
  const timeAt = (share: number): number => range.from + share * (range.to - range.from)
  const shareAt = (x: number): number => {
    const { left = 0, width = 1 } = area.current?.getBoundingClientRect() ?? {}
    return Math.min(1, Math.max(0, (x - left) / width))
  }

  const own = cursorAt === null ? null : timeAt(cursorAt)
  useEffect(() => {
    if (!isShared || own === null) return
    setSharedCursor(own)
    return () => withdrawSharedCursor(own)
  }, [isShared, own])
  const others = useSharedCursor()
  const cursor = own ?? (isShared && others !== null && others >= range.from && others <= range.to ? others : null)

  const onWheel = useEffectEvent((event: WheelEvent) => {
    const sideways = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY)
        ? event.deltaX
        : 0
    const isZoom = event.ctrlKey || event.metaKey
    if (!controls || !(isZoom || sideways)) return
    event.preventDefault()
    if (isZoom) controls.zoom(Math.exp(event.deltaY / 300), shareAt(event.clientX))
    else controls.pan(sideways / (area.current?.clientWidth ?? 1))
  })
  useEffect(() => {
    const element = area.current
    // React's own listener is passive, and could not keep the browser from zooming the page.
    element?.addEventListener('wheel', onWheel, { passive: false })
    return () => element?.removeEventListener('wheel', onWheel)
  }, [area])

  const step = (direction: number, isExtending: boolean): void => {
    const before = cursorAt ?? 1
    const next = Math.min(1, Math.max(0, before + direction / KEY_STEPS))
    keyAnchor.current = isExtending ? (keyAnchor.current ?? timeAt(before)) : null
    setCursorAt(next)
    if (next === before) controls?.pan(direction / KEY_STEPS)
    if (keyAnchor.current !== null) controls?.select(ordered(keyAnchor.current, timeAt(next)))
  }
  const handlers: HTMLAttributes<HTMLElement> = {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId)
      const isPan = event.shiftKey || event.button === 1 || event.pointerType === 'touch'
      drag.current = { x: event.clientX, time: timeAt(shareAt(event.clientX)), isPan }
      setCursorAt(shareAt(event.clientX))
      if (!isPan) controls?.select(null)
    },
    onPointerMove({ clientX, currentTarget }) {
      const start = drag.current
      setCursorAt(shareAt(clientX))
      if (start?.isPan) {
        controls?.pan((start.x - clientX) / currentTarget.clientWidth)
        start.x = clientX
      } else if (start && Math.abs(clientX - start.x) >= MIN_DRAG_PIXELS)
        controls?.select(ordered(start.time, timeAt(shareAt(clientX))))
    },
    onLostPointerCapture() {
      drag.current = null
    },
    onPointerLeave: ({ pointerType }) => pointerType !== 'touch' && setCursorAt(null),
    onBlur: () => setCursorAt(null),
    onKeyDown(event) {
      const shortcut = shortcutOf('charts', event)
      if (!shortcut) return
      event.preventDefault()
      if (shortcut === 'move' || shortcut === 'select') step(event.key === 'ArrowLeft' ? -1 : 1, shortcut === 'select')
      else if (shortcut === 'pan') controls?.pan(event.key === 'PageUp' ? -0.5 : 0.5)
      else if (shortcut === 'deselect') controls?.select(null)
      else controls?.zoom(shortcut === 'zoomIn' ? 0.5 : 2, cursorAt ?? 0.5)
    },
  }
  return { cursor, handlers }
}
