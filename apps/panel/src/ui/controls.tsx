import { Search } from 'lucide-react'
import { type ReactElement, type ReactNode, useRef } from 'react'
import { useAction } from './actions.ts'

interface SearchBoxProps {
  label: string
  value: string
  onChange(value: string): void
}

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

interface CheckBoxProps {
  isSelected: boolean
  isDisabled?: boolean
  onChange(isSelected: boolean): void
  children: ReactNode
}

export function CheckBox({ isSelected, isDisabled, onChange, children }: CheckBoxProps): ReactElement {
  return (
    <label className="check-box">
      <input
        type="checkbox"
        checked={isSelected}
        disabled={isDisabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{children}</span>
    </label>
  )
}

interface ChoiceProps<Value extends string> {
  label: string
  value: Value
  options: readonly (readonly [Value, string])[]
  onChange(value: Value): void
}

export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactElement {
  return (
    <select
      className="choice"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value as Value)}
    >
      {options.map(([id, text]) => (
        <option key={id} value={id}>
          {text}
        </option>
      ))}
    </select>
  )
}
