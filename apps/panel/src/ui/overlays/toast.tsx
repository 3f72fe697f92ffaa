import { X } from 'lucide-react'
import { type ReactElement, type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../controls/button.tsx'
import { createStore } from '../state/store.ts'

const SHOWN_MS = 1500

interface Toast {
  content: ReactNode
  tone: 'info' | 'error'
}

const shown = createStore<Toast | null>(null)

/** Shows the outcome of an action that has no area of its own on the page. An error stays until it is dismissed. */
export function showToast(content: ReactNode, tone: Toast['tone'] = 'info'): void {
  shown.set({ content, tone })
}

export function ToastArea(): ReactElement {
  const { t } = useTranslation()
  const toast = shown.use()
  useEffect(() => {
    const timer = toast?.tone === 'info' ? setTimeout(() => shown.set(null), SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [toast])
  return (
    // As a top layer, the toast is read out and can be dismissed while a dialog is open.
    <div aria-live="polite" data-react-aria-top-layer>
      {toast && (
        <div className={`toast ${toast.tone}`}>
          {toast.content}
          {toast.tone === 'error' && (
            <IconButton icon={X} label={t('common.dismiss')} onPress={() => shown.set(null)} />
          )}
        </div>
      )}
    </div>
  )
}
