// A control often disappears, or changes its meaning, when it is used. So a burst of presses counts as one, everywhere.
// A control that is meant to be pressed quickly has `data-repeats`, or lies in an element that has it.

/** The default double-click time of Windows and macOS. */
const BURST_MS = 500
/** A finger comes back less exactly than a mouse does. */
const SHIELD_PX = { mouse: 12, touch: 40 }

const CONTROLS = [
  'button, a[href], summary, [type=checkbox], label:has([type=checkbox])',
  '[role=button], [role=tab], [role=option], [role^=menuitem]',
  // A table's row that opens, and the parts of a log line that filter or fold.
  'tr.opens, [data-control]',
].join()
/** These controls only show a menu or a folder, in which the keyboard's next press is meant for the first item. */
const OPENS_LIST = '[aria-haspopup], tr.opens'

function guardedControlAt(target: EventTarget | null): Element | null {
  return target instanceof Element && !target.closest('[data-repeats]') ? target.closest(CONTROLS) : null
}

function swallow(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** An unseen shield covers the place of a press for a moment, so nothing there gets any part of the next one. */
function guardPointer(): void {
  const shield = document.createElement('div')
  shield.className = 'press-shield'
  // Otherwise a dialog that the press has opened would make the shield inert.
  shield.dataset.reactAriaTopLayer = 'true'
  let pressed: Element | null = null
  let timer: ReturnType<typeof setTimeout> | undefined
  let isLateSecondClick = false

  const lower = (): void => {
    shield.remove()
    pressed?.removeAttribute('data-shielded')
  }
  const lowerLater = (): void => {
    clearTimeout(timer)
    timer = setTimeout(lower, BURST_MS)
  }
  const raise = ({ target, clientX, clientY, pointerType }: PointerEvent): void => {
    lower()
    pressed = guardedControlAt(target)
    if (!pressed) return
    const size = pointerType === 'mouse' ? SHIELD_PX.mouse : SHIELD_PX.touch
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px`, width: `${size}px` })
    pressed.setAttribute('data-shielded', '')
    document.body.append(shield)
    lowerLater()
  }

  const onPointerEvent = (event: MouseEvent): void => {
    if (!event.isTrusted || event.button !== 0) return
    if (event.type === 'pointerdown') isLateSecondClick = false
    // The system's double-click time may be set longer than ours. Only mouse events carry its count.
    if (event.type === 'mousedown' && event.detail > 1 && pressed) {
      isLateSecondClick = true
      // React Aria has begun its press at pointerdown, and would finish it without a click.
      event.target?.dispatchEvent(new PointerEvent('pointercancel', { bubbles: true }))
    }
    const isByKey = event.type === 'click' && event.detail === 0
    if (isByKey) return
    if (event.target === shield || isLateSecondClick) {
      swallow(event)
      lowerLater()
    } else if (event instanceof PointerEvent) {
      // A list's option acts as the mouse is released. A tap finds its target after that, and would find the shield.
      if (event.type === 'click' || (event.type === 'pointerup' && event.pointerType === 'mouse')) raise(event)
    }
  }
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'] as const) {
    addEventListener(type, onPointerEvent, { capture: true })
  }
  shield.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && lower())
  shield.addEventListener('wheel', lower, { passive: true })
}

function activates({ key, target, ctrlKey, metaKey, isComposing }: KeyboardEvent): boolean {
  if (isComposing || (key !== 'Enter' && key !== ' ')) return false
  if (guardedControlAt(target)) return true
  const isSubmitKey = key === 'Enter' && (!(target instanceof HTMLTextAreaElement) || ctrlKey || metaKey)
  return isSubmitKey && target instanceof Element && target.closest('form, [role=dialog]') !== null
}

/** The key that has used a control does nothing more, wherever the focus has gone, while it is held or hit again. */
function guardKeys(): void {
  let burst: { key: string; lastAt: number } | null = null
  let isSwallowingRelease = false

  const onKeyDown = (event: KeyboardEvent): void => {
    // React Aria passes keys on from an input to its list.
    if (!event.isTrusted) return
    const { key, repeat, timeStamp } = event
    const isInBurst = burst?.key === key && (repeat || timeStamp - burst.lastAt < BURST_MS)
    // A key may have been held since before the control got the focus.
    const isSecond = isInBurst || (repeat && activates(event))
    const startsBurst = activates(event) && !guardedControlAt(event.target)?.matches(OPENS_LIST)
    burst = isSecond || startsBurst ? { key, lastAt: timeStamp } : null
    if (!repeat) isSwallowingRelease = isSecond
    if (isSecond) swallow(event)
  }
  addEventListener('keydown', onKeyDown, { capture: true })
  // Firefox clicks a button when Space is released, even if its keydown was cancelled.
  addEventListener('keyup', (event) => isSwallowingRelease && event.key === burst?.key && swallow(event), {
    capture: true,
  })
  const endBurst = ({ type, target }: Event): void => {
    // A check box reports its own press as input.
    if (type === 'pointerdown' || !guardedControlAt(target)) burst = null
  }
  for (const type of ['pointerdown', 'input']) addEventListener(type, endBurst, { capture: true })
}

/** The guard's listeners have to be the page's first. */
export function guardAgainstSecondPress(): void {
  guardPointer()
  guardKeys()
}
