import { t } from 'i18next'
import { messageOf } from '../../backend/failure.ts'
import { showToast } from '../../ui/overlays/toast.tsx'

/** Safari allows a write only during the click, so the text is handed over as a promise. */
export async function copyText(text: string | Promise<string>): Promise<void> {
  const blob = Promise.resolve(text).then((content) => new Blob([content], { type: 'text/plain' }))
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])
    showToast(t('clipboard.copied'))
  } catch {
    // The browser's own error does not say whether it was the text that failed.
    const reason = await blob.then(
      () => t('clipboard.failed'),
      (error: unknown) => messageOf(error),
    )
    showToast(reason, 'error')
  }
}
