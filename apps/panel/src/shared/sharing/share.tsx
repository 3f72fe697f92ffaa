import { t } from 'i18next'
import { MessageSquareShare } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { addToDraft, isInDsh } from '../../dsh/dsh-page.ts'
import { Button } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { showFailure } from '../failures/failure-notice.tsx'
import { copyText } from './clipboard.ts'

const MAX_DRAFT_CHARS = 50_000

export const SHARE_LABEL = isInDsh ? 'share.send' : 'share.copy'

/** In DSH, the text goes into the message box. Elsewhere it goes onto the clipboard. */
export async function share(markdown: Promise<string>): Promise<void> {
  if (!isInDsh) return copyText(markdown)
  try {
    const text = await markdown
    if (text.length > MAX_DRAFT_CHARS) throw new Error(t('share.tooLong', { count: MAX_DRAFT_CHARS }))
    addToDraft(text)
    showToast(t('share.added'))
  } catch (error) {
    showFailure(error)
  }
}

export function ShareButton({ onPress }: { onPress(): void }): ReactElement {
  const { t } = useTranslation()
  return (
    <Button variant="quiet" icon={MessageSquareShare} onPress={onPress}>
      {t(SHARE_LABEL)}
    </Button>
  )
}
