function focusTheTab(): void {
  const place =
    document.querySelector<HTMLElement>('.modal [role=dialog]') ?? document.querySelector<HTMLElement>('main')
  if (!place) return
  if (!place.hasAttribute('tabindex')) {
    // If it stayed, a click would focus the tab, and the keys would no longer scroll what was clicked.
    place.tabIndex = -1
    place.addEventListener('blur', () => place.removeAttribute('tabindex'), { once: true })
  }
  place.focus({ preventScroll: true })
}

/**
 * A control may go when it is used, as an answered request does, and the browser then leaves the focus on the page.
 * This moves it to the tab, from where the keyboard can go on, and never to a control that a second press would use.
 */
export function keepFocus(): void {
  // An element that is removed or hidden changes its size.
  const observer = new ResizeObserver(([entry]) =>
    // A dialog or a menu gives the focus back first.
    requestAnimationFrame(() => {
      const isLost = document.activeElement === document.body || document.activeElement === entry?.target
      if (isLost && document.hasFocus() && !entry?.target.checkVisibility()) focusTheTab()
    }),
  )
  addEventListener('focusin', ({ target, isTrusted }) => {
    // React Aria sends its own for the options of a list, while the focus stays in the input.
    if (!isTrusted) return
    observer.disconnect()
    if (target instanceof Element && target.matches(':focus-visible')) observer.observe(target)
  })
}
