import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert }

interface BannerProps {
  tone: keyof typeof ICONS
  children: ReactNode
  actions?: ReactNode
}

/** A strip across the page or a tab. */
export function Banner({ tone, children, actions }: BannerProps): ReactElement {
  const Icon = ICONS[tone]
  return (
    <div className={`banner ${tone}`} role={tone === 'info' ? 'status' : 'alert'}>
      <Icon size={15} aria-hidden />
      <p>{children}</p>
      {actions && <div className="actions">{actions}</div>}
    </div>
  )
}

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  children?: ReactNode
  actions?: ReactNode
}

/** Fills an area that has nothing to show, and says what to do next. */
export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state" role="status">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="actions">{actions}</div>}
    </div>
  )
}
