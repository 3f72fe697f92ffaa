// A browser cannot lay out a million rows, nor make an element that tall. So a real scrolling element holds a few
// screens of rows, which are exchanged as the reader nears their edge, and a scrollbar of our own spans the whole.
import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { END, type LogPage, type Target } from '../use-log-page.ts'
import { keyFromText, type RowKey } from './row-key.ts'

/** Both ends are included. */
export interface RowsOnScreen {
  first: RowKey
  last: RowKey
}

export interface Scroller {
  viewport: RefObject<HTMLDivElement | null>
  /** The rows on screen, by position in the view. */
  visible: { first: number; count: number }
  onScroll(): void
  /** Stops following, and stays on what is on screen. */
  hold(): void
}

const rowsIn = (viewport: HTMLElement): HTMLElement[] => [...viewport.querySelectorAll<HTMLElement>('[data-key]')]
const keyOf = (row: HTMLElement): RowKey => keyFromText(row.dataset.key ?? '')

export function useScroller(
  page: LogPage | null,
  target: Target,
  setTarget: (target: Target) => void,
  onScreen: (rows: RowsOnScreen, isScrolled: boolean) => void,
): Scroller {
  const viewport = useRef<HTMLDivElement>(null)
  const [visible, setVisible] = useState({ first: 0, count: 0 })
  /** The top row on screen, and how far it lies above the edge. */
  const anchor = useRef<{ key: RowKey; offset: number }>(null)
  const placed = useRef<Target>(null)
  const lastScrollTop = useRef(0)

  const measure = (element: HTMLElement, isScrolled = false): void => {
    const rows = rowsIn(element)
    const { scrollTop, clientHeight } = element
    const top = Math.max(
      0,
      rows.findIndex((row) => row.offsetTop + row.offsetHeight > scrollTop),
    )
    const count = rows.findLastIndex((row) => row.offsetTop < scrollTop + clientHeight) + 1 - top
    const first = (page?.firstIndex ?? 0) + top
    anchor.current = rows[top] ? { key: keyOf(rows[top]), offset: scrollTop - rows[top].offsetTop } : null
    lastScrollTop.current = scrollTop
    const bottom = rows[top + count - 1]
    if (rows[top] && bottom) onScreen({ first: keyOf(rows[top]), last: keyOf(bottom) }, isScrolled)
    setVisible((shown) => (shown.first === first && shown.count === count ? shown : { first, count }))
  }

  const hold = (): void => {
    if (anchor.current) setTarget({ at: { key: anchor.current.key }, align: 'keep' })
  }

  const scrollToTarget = useEffectEvent((isSteady: boolean) => {
    const element = viewport.current
    if (!element || !page) return
    const rows = rowsIn(element)
    const asked = rows[page.anchorIndex - page.firstIndex]
    const kept = rows.find((row) => keyOf(row) === anchor.current?.key)
    const isJump = page.target.align !== 'keep' && placed.current !== page.target
    const keptTop = kept && kept.offsetTop + (anchor.current?.offset ?? 0)
    let top = element.scrollTop
    if (target.at === 'end' && page.target.at === 'end') top = element.scrollHeight
    // Where nothing above has moved, the reader's own scrolling since the last event stands.
    else if (keptTop !== undefined && !isJump) top = isSteady && keptTop === lastScrollTop.current ? top : keptTop
    else if (asked && page.target.align === 'center')
      top = asked.offsetTop - Math.max(0, (element.clientHeight - asked.offsetHeight) / 2)
    else if (asked) top = page.anchorIndex === 0 ? 0 : asked.offsetTop
    // Setting it, even to what it is, would cut a smooth scroll short.
    if (Math.abs(top - element.scrollTop) >= 1) element.scrollTop = top
    if (isJump && page.target.align === 'center') {
      // What was looked for may lie far along a line, or far down a long message.
      element.scrollLeft = 0
      asked?.querySelector('.message mark')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    }
    // While a search goes on, a row that is nearer to the target may yet be found.
    if (page.version !== null && asked) placed.current = page.target
    measure(element)
    // A share of a growing log would creep, so it is turned into the row that it meant.
    if (page.target === target && typeof target.at === 'object' && 'share' in target.at) hold()
  })

  const isFollowing = target.at === 'end'
  useLayoutEffect(() => {
    if (isFollowing) viewport.current?.scrollTo({ left: 0 })
  }, [isFollowing])
  // A tab that was hidden comes back scrolled to the top.
  useLayoutEffect(() => scrollToTarget(false), [])
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new page is what moves the rows
  useLayoutEffect(() => scrollToTarget(true), [page])
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollToTarget(true))
    for (const element of [viewport.current, viewport.current?.firstElementChild])
      if (element) observer.observe(element)
    return () => observer.disconnect()
  }, [])

  const onScroll = (): void => {
    const element = viewport.current
    const moved = (element?.scrollTop ?? 0) - lastScrollTop.current
    if (!element || !page || Math.abs(moved) < 1) return
    placed.current = page.target
    measure(element, true)
    const { scrollTop, scrollHeight, clientHeight } = element
    const below = scrollHeight - scrollTop - clientHeight
    const hasMoreBelow = page.firstIndex + page.rows.length < page.total
    if (target.at === 'end') {
      if (below > 2 && moved < 0) hold()
    } else if (below <= 2 && moved > 0 && !hasMoreBelow) setTarget(END)
    else if (
      page.target === target &&
      (moved < 0 ? scrollTop < clientHeight && page.firstIndex > 0 : below < clientHeight && hasMoreBelow)
    )
      hold()
  }

  return { viewport, visible, onScroll, hold }
}
