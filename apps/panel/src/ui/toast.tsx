import { X } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf } from '../backend/client.ts'
import { IconButton } from './button.tsx'

const SHOWN_MS = 1500

interface Toast {
  message: string
  tone: 'info' | 'error'
}

let show: ((toast: Toast) => void) | null = null

/** The outcome of an action that has no place of its own on the page. An error stays until it is dismissed. */
export function showToast(message: string, tone: Toast['tone'] = 'info'): void {
  show?.({ message, tone })
}

export function showFailure(error: unknown): void {
  showToast(failureOf(error).message, 'error')
}

export function ToastArea(): ReactElement {
  const { t } = useTranslation()
  const [toast, setToast] = useState<Toast | null>(null)
  useEffect(() => {
    show = setToast
    const timer = toast?.tone === 'info' ? setTimeout(() => setToast(null), SHOWN_MS) : undefined
    return () => clearTimeout(timer)
  }, [toast])
  return (
    <div aria-live="polite">
      {toast && (
        <div className={`toast ${toast.tone}`}>
          {toast.message}
          {toast.tone === 'error' && <IconButton icon={X} label={t('common.dismiss')} onPress={() => setToast(null)} />}
        </div>
      )}
    </div>
  )
}
