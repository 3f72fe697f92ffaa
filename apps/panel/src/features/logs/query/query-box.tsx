import { type Completion, completeQuery, type Span } from '@droiddeck/android'
import type { Text } from '@droiddeck/messages'
import { useQuery } from '@tanstack/react-query'
import { ListFilter } from 'lucide-react'
import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { messageText } from '../../../i18n/backend-words.ts'
import { useAction } from '../../../shared/commands/actions.ts'
import { shortcutOf } from '../../../shared/commands/shortcuts.ts'
import { focusLogList } from '../list/log-list.tsx'
import { callsFor } from '../log-calls.ts'
import { ColouredQuery } from './coloured-query.tsx'
import './query.css'

interface QueryBoxProps {
  device: string
  text: string
  error: { message: Text; span: Span | null } | null
  /** The buttons at the end of the box. */
  children: ReactNode
  onChange(text: string): void
  /** The user is done typing. */
  onCommit(): void
}

/** A plain input with transparent text, over a coloured copy of that text. */
export function QueryBox({ device, text, error, children, onChange, onCommit }: QueryBoxProps): ReactElement {
  const { t } = useTranslation()
  const id = useId()
  const input = useRef<HTMLInputElement>(null)
  const backdrop = useRef<HTMLDivElement>(null)
  const caretToSet = useRef<number>(null)
  /** Where the caret is while suggestions are wanted. */
  const [caret, setCaret] = useState<number | null>(null)
  const [active, setActive] = useState(-1)
  useAction('filter', () => input.current?.focus())
  const vocabulary = useQuery({
    queryKey: ['vocabulary', device],
    queryFn: ({ signal }) => callsFor(device).vocabulary(device, signal),
    enabled: caret !== null,
    refetchInterval: 3000,
  })
  const suggestions = caret === null ? [] : completeQuery(text, caret, vocabulary.data ?? {})

  const suggestAt = (position: number | null): void => {
    setCaret(position)
    setActive(-1)
  }
  const alignBackdrop = (): void => backdrop.current?.scrollTo({ left: input.current?.scrollLeft })
  useLayoutEffect(() => {
    if (caretToSet.current !== null) input.current?.setSelectionRange(caretToSet.current, caretToSet.current)
    caretToSet.current = null
    alignBackdrop()
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' })
  })

  const accept = ({ start, end, insert }: Completion): void => {
    const isValue = insert.endsWith(' ')
    caretToSet.current = start + insert.length
    onChange(text.slice(0, start) + insert + (isValue ? text.slice(end).trimStart() : text.slice(end)))
    suggestAt(isValue ? null : caretToSet.current)
  }

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return
    const { key } = event
    const shortcut = shortcutOf('query', event)
    // Tab takes the first suggestion only for something begun, so that it can always leave an idle box.
    const isBegun = /\S$/.test(text.slice(0, caret ?? 0))
    const chosen = suggestions[active] ?? (key === 'Tab' && isBegun ? suggestions[0] : undefined)
    if ((shortcut === 'next' && suggestions.length === 0) || shortcut === 'suggest')
      suggestAt(event.currentTarget.selectionStart)
    else if (shortcut === 'next') setActive((active + 1) % suggestions.length)
    else if (shortcut === 'previous') setActive((active <= 0 ? suggestions.length : active) - 1)
    else if (chosen && shortcut === 'accept') accept(chosen)
    else if (shortcut === 'close' && suggestions.length === 0) focusLogList()
    else {
      if (shortcut === 'close' || ['Enter', 'ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) suggestAt(null)
      if (key === 'Enter') onCommit()
      return
    }
    event.preventDefault()
  }

  return (
    <div className="query-box picker" data-invalid={error !== null}>
      <ListFilter size={14} aria-hidden />
      <div className="query-text">
        <div ref={backdrop} aria-hidden>
          <ColouredQuery query={text} fault={error?.span} />
        </div>
        <input
          ref={input}
          role="combobox"
          aria-label={t('logs.query')}
          aria-autocomplete="list"
          aria-expanded={suggestions.length > 0}
          aria-controls={`${id}-list`}
          aria-activedescendant={suggestions[active] && `${id}-${active}`}
          aria-invalid={error !== null}
          aria-describedby={error ? `${id}-error` : undefined}
          placeholder={t('logs.queryPlaceholder')}
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          value={text}
          onChange={({ target: { value, selectionStart } }) => {
            onChange(value)
            suggestAt(/\S$/.test(value.slice(0, selectionStart ?? 0)) ? selectionStart : null)
          }}
          onKeyDown={onKeyDown}
          onScroll={alignBackdrop}
          onSelect={alignBackdrop}
          onClick={() => suggestAt(text === '' ? 0 : null)}
          onBlur={() => {
            suggestAt(null)
            onCommit()
          }}
        />
      </div>
      {children}
      <div className="query-dropdown">
        {error && (
          <p id={`${id}-error`} role="alert" className={suggestions.length > 0 ? 'visually-hidden' : 'query-error'}>
            {messageText(error.message)}
          </p>
        )}
        <div
          id={`${id}-list`}
          role="listbox"
          aria-label={t('logs.suggestions')}
          className="popover options"
          tabIndex={-1}
          hidden={suggestions.length === 0}
        >
          {suggestions.map((suggestion, index) => (
            <div
              key={suggestion.label}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              className="option"
              aria-selected={index === active}
              data-focused={index === active || undefined}
              onMouseDown={(event) => {
                event.preventDefault()
                accept(suggestion)
              }}
            >
              <code>{suggestion.label}</code>
              {suggestion.insert.endsWith(':') && <span className="details">{t(`logs.keys.${suggestion.key}`)}</span>}
            </div>
          ))}
        </div>
      </div>
    </div>
  )
}
