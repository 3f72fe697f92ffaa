import { t } from 'i18next'
import { CircleAlert } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { EmptyState } from '../ui/notice.tsx'

/** Keeps one tab's failure, such as a script that did not load, from blanking the page. */
export class TabBoundary extends Component<{ children: ReactNode }, { error: unknown }> {
  override state = { error: null }

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error }
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children
    const reload = <Button onPress={() => location.reload()}>{t('frame.reload')}</Button>
    return (
      <EmptyState icon={CircleAlert} title={t('frame.failedTitle')} actions={reload}>
        {String(this.state.error)}
      </EmptyState>
    )
  }
}
