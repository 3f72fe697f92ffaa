// Where typing belongs. Views only say so here, and frame/keep-focus.ts moves the focus and the keys.
import { useEffectEvent, useLayoutEffect } from 'react'
import { createStore } from '../state/store.ts'

/** Where a character is text, or picks from a list. */
export const TAKES_TEXT = 'input:not([type=checkbox], [type=range]), textarea, select, [aria-haspopup=listbox]'
export const OVERLAY = '[role=dialog], [role=menu], [role=listbox]'

/** What a tab is there to type into, as a terminal is. */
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

/** For when the input will not come, and another takes its place. */
export const dropTypedAhead = (): void => typedAhead.set(null)

/** It gets the focus when it appears, and whenever nothing else has a use for the keys. */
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

/** For a control that leads to the home, however it was pressed. */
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
