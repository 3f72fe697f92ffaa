import { t } from 'i18next'
import { CircleAlert } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { EmptyState } from '../ui/content/notice.tsx'
import { Button } from '../ui/controls/button.tsx'

interface BoundaryProps {
  children: ReactNode
  /** Replaces the notice, for a part that has no room on the page for one. */
  onFailure?(): void
}

/** Keeps one part's failure, such as a script that did not load, from blanking the page. */
export class Boundary extends Component<BoundaryProps, { error: unknown }> {
  override state = { error: null }

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error }
  }

  override componentDidCatch(): void {
    this.props.onFailure?.()
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children
    if (this.props.onFailure) return null
    const reload = <Button onPress={() => location.reload()}>{t('frame.reload')}</Button>
    return (
      <EmptyState kind="failed" icon={CircleAlert} title={t('frame.failedTitle')} actions={reload}>
        {String(this.state.error)}
      </EmptyState>
    )
  }
}
