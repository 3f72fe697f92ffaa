import { X } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf, isCancelled } from '../backend/failure.ts'
import { messageText } from '../i18n/backend-words.ts'
import { IconButton } from './button.tsx'
import { createStore } from './store.ts'

const SHOWN_MS = 1500

interface Toast {
  message: string
  tone: 'info' | 'error'
}

const shown = createStore<Toast | null>(null)

/** The outcome of an action that has no place of its own on the page. An error stays until it is dismissed. */
export function showToast(message: string, tone: Toast['tone'] = 'info'): void {
  shown.set({ message, tone })
}

export function showFailure(error: unknown): void {
  if (!isCancelled(error)) showToast(failureOf(error).message, 'error')
}

export function ToastArea(): ReactElement {
  const { t } = useTranslation()
  const toast = shown.use()
  useEffect(() => {
    const timer = toast?.tone === 'info' ? setTimeout(() => shown.set(null), SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [toast])
  return (
    // As a top layer, it is read out and can be dismissed while a dialog is open.
    <div aria-live="polite" data-react-aria-top-layer>
      {toast && (
        <div className={`toast ${toast.tone}`}>
          {toast.tone === 'error' ? messageText(toast.message) : toast.message}
          {toast.tone === 'error' && (
            <IconButton icon={X} label={t('common.dismiss')} onPress={() => shown.set(null)} />
          )}
        </div>
      )}
    </div>
  )
}
