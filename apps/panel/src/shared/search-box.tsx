import { Search } from 'lucide-react'
import { type ReactElement, useRef } from 'react'
import { useAction } from './commands/actions.ts'

interface SearchBoxProps {
  label: string
  value: string
  onChange(value: string): void
}

/** A tab's filter, to which the shortcut for filtering leads. */
export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactElement {
  const input = useRef<HTMLInputElement>(null)
  useAction('filter', () => input.current?.focus())
  return (
    <label className="picker search-box">
      <Search size={14} aria-hidden />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        maxLength={500}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  )
}
