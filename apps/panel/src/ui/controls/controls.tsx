import type { ReactElement, ReactNode } from 'react'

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
