import type { LucideIcon } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Button as AriaButton, type ButtonProps, ToggleButton, Tooltip, TooltipTrigger } from 'react-aria-components'
import type { Binding } from '../input/bindings.ts'
import { Keys } from '../input/keys.tsx'

interface TextButtonProps extends Omit<ButtonProps, 'className' | 'children'> {
  variant?: 'plain' | 'primary' | 'danger' | 'quiet'
  icon?: LucideIcon
  children: ReactNode
}

export function Button({ variant = 'plain', icon: Icon, children, ...props }: TextButtonProps): ReactElement {
  return (
    <AriaButton className={`button ${variant}`} {...props}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </AriaButton>
  )
}

interface IconProps {
  icon: LucideIcon
  label: string
  shortcut?: Binding
  isDisabled?: boolean
}

function WithTooltip({
  label,
  shortcut,
  children,
}: Pick<IconProps, 'label' | 'shortcut'> & { children: ReactElement }): ReactElement {
  return (
    <TooltipTrigger delay={500}>
      {children}
      <Tooltip className="tooltip" placement="bottom" offset={6}>
        {label} {shortcut?.[0] && <Keys chord={shortcut[0]} />}
      </Tooltip>
    </TooltipTrigger>
  )
}

interface IconButtonProps extends IconProps, Pick<ButtonProps, 'preventFocusOnPress'> {
  /** Each of several quick presses counts, as for zooming. Otherwise only the first does. */
  repeats?: boolean
  onPress?(): void
}

export function IconButton({ icon: Icon, label, shortcut, repeats, ...props }: IconButtonProps): ReactElement {
  return (
    <WithTooltip label={label} shortcut={shortcut}>
      <AriaButton className="icon-button" aria-label={label} data-repeats={repeats || undefined} {...props}>
        <Icon size={16} aria-hidden />
      </AriaButton>
    </WithTooltip>
  )
}

interface ToggleProps extends IconProps {
  isSelected: boolean
  onChange(isSelected: boolean): void
}

export function IconToggle({ icon: Icon, label, shortcut, ...props }: ToggleProps): ReactElement {
  return (
    <WithTooltip label={label} shortcut={shortcut}>
      <ToggleButton className="icon-button" aria-label={label} {...props}>
        <Icon size={16} aria-hidden />
      </ToggleButton>
    </WithTooltip>
  )
}
