import { CircleAlert, Info, Loader, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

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
  kind?: 'empty' | 'loading' | 'failed'
  icon: LucideIcon
  title: string
  children?: ReactNode
  actions?: ReactNode
}

/** Fills an area that has nothing to show, and says what to do next. */
export function EmptyState({ kind = 'empty', icon: Icon, title, children, actions }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state" data-kind={kind} role="status">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="actions">{actions}</div>}
    </div>
  )
}

export function LoadingState({ title }: { title?: string }): ReactElement {
  const { t } = useTranslation()
  return <EmptyState kind="loading" icon={Loader} title={title ?? t('common.loading')} />
}
