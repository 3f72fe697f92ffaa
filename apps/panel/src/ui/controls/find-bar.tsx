import { ChevronDown, ChevronUp, Search, X } from 'lucide-react'
import { type ReactElement, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { FIND_KEYS, matchBinding } from '../input/bindings.ts'
import { IconButton } from './button.tsx'

export type FindDirection = 'next' | 'previous'

export interface FindState {
  /** The text is null while the bar is closed. */
  text: string | null
  input: RefObject<HTMLInputElement | null>
  setText(text: string | null): void
  open(): void
}

/** Takes over Ctrl+F while its tab is shown: the browser's own find sees only what is on screen. */
export function useFind(): FindState {
  const [text, setText] = useState<string | null>(null)
  const input = useRef<HTMLInputElement>(null)
  const open = (): void => {
    const selected = getSelection()?.toString() ?? ''
    setText((current) =>
      /^.{1,200}$/.test(selected) && !(document.activeElement instanceof HTMLInputElement) ? selected : (current ?? ''),
    )
    input.current?.select()
  }
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (matchBinding(FIND_KEYS, event) !== 'open') return
    event.preventDefault()
    event.stopPropagation()
    open()
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown, { capture: true })
    return () => removeEventListener('keydown', onKeyDown, { capture: true })
  }, [])
  return { text, input, setText, open }
}

interface FindBarProps {
  find: FindState
  label: string
  /** The result is null while the search has not answered. */
  result: { ordinal: number; count: number } | null
  onStep(direction: FindDirection): void
  onClose(): void
}

export function FindBar({ find, label, result, onStep, onClose }: FindBarProps): ReactElement {
  const { t } = useTranslation()
  useEffect(() => {
    find.input.current?.focus()
    find.input.current?.select()
  }, [find.input])
  const close = (): void => {
    find.setText(null)
    onClose()
  }
  const outcome = result && (result.count === 0 ? t('find.none') : t('find.position', result))
  return (
    <search className="find-bar">
      <Search size={14} aria-hidden />
      <input
        ref={find.input}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        maxLength={1000}
        value={find.text ?? ''}
        onChange={(event) => find.setText(event.target.value)}
        onKeyDown={(event) => {
          const shortcut = event.nativeEvent.isComposing ? undefined : matchBinding(FIND_KEYS, event)
          if (shortcut === 'next' || shortcut === 'previous') onStep(shortcut)
          if (shortcut === 'close') close()
        }}
      />
      <output>{find.text && (outcome ?? t('find.searching'))}</output>
      <IconButton
        icon={ChevronUp}
        repeats
        label={t('find.previous')}
        shortcut={FIND_KEYS.previous}
        onPress={() => onStep('previous')}
      />
      <IconButton
        icon={ChevronDown}
        repeats
        label={t('find.next')}
        shortcut={FIND_KEYS.next}
        onPress={() => onStep('next')}
      />
      <IconButton icon={X} label={t('find.close')} shortcut={FIND_KEYS.close} onPress={close} />
    </search>
  )
}
