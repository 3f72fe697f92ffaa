// The one owner of the focus: it decides where the focus rests, and where a key goes that has no field to go to.
import { flushSync } from 'react-dom'
import {
  type AwaitedInput,
  awaitedInputs,
  dropTypedAhead,
  OVERLAY,
  returnToTypingHome,
  TAKES_TEXT,
  typedAhead,
  typingHome,
} from '../ui/input/typing.ts'

const SENTENCE_PAUSE_MS = 2000
/** The device's screen and the charts have keys of their own. Someone moving along the tabs is not to lose their place. */
const USES_KEYS = `input:not([type=checkbox]), textarea, select, ${OVERLAY}, [role=application], [role=tab][aria-selected=true][data-focus-visible]`
const KEEPS_NO_KEYS = 'button, a, [role=tab], [role=tabpanel], [type=checkbox]'

/** Controls that have the focus only because they were clicked. A menu returns the focus to its button later. */
let clicked = new WeakSet<Element>()
/** A field may go while someone types in it, as when a request expires. */
let typingInField: { field: Element; lastKeyAt: number } | null = null

const focused = (): Element => document.activeElement ?? document.body
const isHidden = (element: Element): boolean => !element.checkVisibility()

/** Whether the focus is where typing was meant for something other than the home. */
function isInUse(): boolean {
  const element = focused()
  if (element === typingHome.get()?.input || clicked.has(element) || isHidden(element)) return false
  return element.closest(USES_KEYS) !== null
}

/** Whether the focus is nowhere, or where nobody meant to leave it. */
function isIdle(): boolean {
  const element = focused()
  const hasOverlay = [...document.querySelectorAll('.modal, .popover')].some((overlay) => !isHidden(overlay))
  if (hasOverlay || isInUse()) return false
  return element.matches('body, main') || isHidden(element) || clicked.has(element)
}

/** From the tab the keyboard can go on, and a second press uses no control. */
function focusTheTab(): void {
  const container =
    document.querySelector<HTMLElement>('.modal [role=dialog]') ?? document.querySelector<HTMLElement>('main')
  if (!container) return
  if (!container.hasAttribute('tabindex')) {
    // If the attribute stayed, a click would focus the tab, and the keys would no longer scroll what was clicked.
    container.tabIndex = -1
    container.addEventListener('blur', () => container.removeAttribute('tabindex'), { once: true })
  }
  container.focus({ preventScroll: true })
}

/** A control may go when it is used, as an answered request does, and the browser then leaves the focus on the page. */
function catchLostFocus(): void {
  let isByKeyboard = false
  // An element that is removed or hidden changes its size.
  const observer = new ResizeObserver(([entry]) => {
    // The observer also reports an element's first size. Acting on that would get ahead of a menu that closes at once.
    if (!entry || !isHidden(entry.target)) return
    // A dialog or a menu gives the focus back first.
    requestAnimationFrame(() => {
      const isLost = isHidden(entry.target) && [document.body, entry.target].includes(focused())
      if (!isLost || !document.hasFocus()) return
      if (typingHome.get() && isIdle()) returnToTypingHome()
      else if (isByKeyboard) focusTheTab()
    })
  })
  addEventListener('focusin', ({ target, isTrusted }) => {
    // React Aria sends its own for the options of a list, while the focus stays in the input.
    if (!isTrusted || !(target instanceof Element)) return
    isByKeyboard = target.matches(':focus-visible')
    if (target === typingHome.get()?.input) clicked = new WeakSet()
    observer.disconnect()
    observer.observe(target)
  })
}

function returnHomeAfterClicks(): void {
  const remember = ({ target }: Event): void => {
    if (!(target instanceof Element) || target.closest(OVERLAY)) return
    for (let element: Element | null = target; element; element = element.parentElement) {
      if (element.matches(KEEPS_NO_KEYS)) clicked.add(element)
    }
  }
  // A menu opens as its button goes down, and the button then gets no click.
  addEventListener('pointerdown', (event) => event.isTrusted && remember(event), { capture: true })
  const onClick = (event: MouseEvent): void => {
    if (!event.isTrusted || event.detail === 0) return
    remember(event)
    // After a tap, the focus would bring up the keyboard.
    if (event instanceof PointerEvent && event.pointerType === 'touch') return
    requestAnimationFrame(() => getSelection()?.type !== 'Range' && isIdle() && returnToTypingHome())
  }
  addEventListener('click', onClick, { capture: true })
}

/** The input on its way that typing is meant for. */
function nextAwaited(): AwaitedInput | undefined {
  const all = awaitedInputs.get()
  return all.find(({ kind }) => kind === 'dialog') ?? (isInUse() ? undefined : all[0])
}

function typeIntoField(text: string): void {
  const field = focused()
  if (!(field instanceof HTMLInputElement)) return
  const [line = '', ...afterEnter] = text.split('\r')
  // Nothing else types as a person does, into a field that React may or may not control.
  document.execCommand('insertText', false, line)
  if (afterEnter.length === 0) return
  if (field.form) {
    field.form.requestSubmit()
    return
  }
  flushSync(() => field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true })))
  // A command may lead to another input, which would otherwise get the end of its text without the start.
  const rest = afterEnter.join('\r')
  const awaited = nextAwaited()
  if (awaited) typedAhead.set({ kind: awaited.kind, text: rest })
  else if (focused() !== field) typeIntoField(rest)
}

/** If the awaited input never came, the text is dropped, so that it reaches no later input. */
function deliverTypedAhead(): void {
  const typed = typedAhead.get()
  if (!typed || awaitedInputs.get().some(({ kind }) => kind === typed.kind)) return
  const { kind, text } = typed
  dropTypedAhead()
  if (kind === 'home') typingHome.get()?.type(text)
  else if (focused().closest('[role=dialog]')) typeIntoField(text)
}

/** The text of a key, or null for one that types nothing. */
function textOf(event: KeyboardEvent): string | null {
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph')) return null
  // A browser's autofill sends presses that have no key.
  return event.key === 'Enter' ? '\r' : /^.$/u.test(event.key ?? '') ? event.key : null
}

/** Returns whether the key was kept. */
function keepForAwaitedInput(event: KeyboardEvent): boolean {
  const awaited = nextAwaited()
  if (!awaited) return false
  const { kind } = awaited
  const typed = typedAhead.get()
  const earlier = typed?.kind === kind ? typed.text : ''
  const text = textOf(event)
  if (text !== null) typedAhead.set({ kind, text: earlier + text })
  else if (event.key === 'Backspace') typedAhead.set({ kind, text: earlier.replace(/[^\r]$/u, '') })
  else if (event.key === 'Escape' || (event.ctrlKey && event.key === 'c')) {
    dropTypedAhead()
    awaited.onEscape()
  } else return false
  return true
}

/** When a field disappears in mid-sentence, the remaining keys must not run as shortcuts or reach a terminal. */
function dropOrphanedKey(event: KeyboardEvent): boolean {
  const { key, timeStamp, ctrlKey, metaKey } = event
  const wasTyping =
    typingInField && timeStamp - typingInField.lastKeyAt < SENTENCE_PAUSE_MS ? typingInField.field : null
  const orphaned = wasTyping && isHidden(wasTyping) && !isInUse() ? wasTyping : null
  const field = orphaned ?? focused().closest(TAKES_TEXT)
  const isOver = ['Enter', 'Escape', 'Tab'].includes(key) || ctrlKey || metaKey
  typingInField = field && !isOver ? { field, lastKeyAt: timeStamp } : null
  return orphaned !== null && textOf(event) !== null
}

/** Handles a key that arrives before the animation frame in which the focus would return to the typing home. */
function sendKeyHome(event: KeyboardEvent): boolean {
  const home = typingHome.get()
  const text = textOf(event)
  if (!home || text === null || !isIdle()) return false
  returnToTypingHome()
  home.type(text)
  return true
}

function routeKeys(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.isTrusted) return
    if (/^(Tab|Arrow)/.test(event.key)) clicked = new WeakSet()
    deliverTypedAhead()
    if (keepForAwaitedInput(event) || dropOrphanedKey(event) || sendKeyHome(event)) {
      event.preventDefault()
      event.stopImmediatePropagation()
    }
  }
  addEventListener('keydown', onKeyDown, { capture: true })
  const moveOn = (): void => {
    typingInField = null
    dropTypedAhead()
  }
  addEventListener('pointerdown', moveOn, { capture: true })
  awaitedInputs.subscribe(() => requestAnimationFrame(deliverTypedAhead))
}

export function keepFocus(): void {
  routeKeys()
  catchLostFocus()
  returnHomeAfterClicks()
  typingHome.subscribe(() => !isInUse() && returnToTypingHome())
}
