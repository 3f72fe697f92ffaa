// Where typing belongs. Views only declare that here, and frame/keep-focus.ts moves the focus and the keys.
import { useEffectEvent, useLayoutEffect } from 'react'
import { createStore } from '../state/store.ts'

/** The elements in which a character key is text, or picks from a list. */
export const TAKES_TEXT = 'input:not([type=checkbox], [type=range]), textarea, select, [aria-haspopup=listbox]'
export const OVERLAY = '[role=dialog], [role=menu], [role=listbox]'

/** A tab's main input, such as a terminal, to which typing returns. */
export interface TypingHome {
  input: HTMLElement
  /** Enter is `\r`. */
  type(text: string): void
}

export interface AwaitedInput {
  kind: 'home' | 'dialog'
  onEscape(): void
}

export const typingHome = createStore<TypingHome | null>(null)
export const awaitedInputs = createStore<readonly AwaitedInput[]>([])
/** What was typed for an input that is on its way. Enter is `\r`. */
export const typedAhead = createStore<{ kind: AwaitedInput['kind']; text: string } | null>(null)

/** Forgets the text when the awaited input will not come. */
export const dropTypedAhead = (): void => typedAhead.set(null)

/** The home gets the focus when it appears, and whenever nothing else has a use for the keys. */
export function useTypingHome(home: TypingHome | null): void {
  useLayoutEffect(() => {
    if (!home) return
    typingHome.set(home)
    return () => typingHome.set(null)
  }, [home])
}

const NOWHERE: TypingHome = { input: document.body, type: () => undefined }

/** Stands in for a home that has gone. What is still typed for it does nothing, rather than run as shortcuts. */
export function IgnoreTyping(): null {
  useTypingHome(NOWHERE)
  return null
}

/** A control that leads to the home calls this, whether it was clicked or pressed by key. */
export const returnToTypingHome = (): void => typingHome.get()?.input.focus()

interface TypeAheadProps {
  until: AwaitedInput['kind']
  onEscape?(): void
}

/** Stands in for an input that is on its way. What is typed meanwhile is kept for that input. */
export function TypeAhead({ until, onEscape }: TypeAheadProps): null {
  const giveUp = useEffectEvent(() => onEscape?.())
  useLayoutEffect(() => {
    const awaited = { kind: until, onEscape: () => giveUp() }
    awaitedInputs.set([...awaitedInputs.get(), awaited])
    return () => awaitedInputs.set(awaitedInputs.get().filter((other) => other !== awaited))
  }, [until])
  return null
}
