import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../../ui/controls/button.tsx'

export const PAGE_ROWS = 100

interface PagerProps {
  offset: number
  total: number
  onMove(offset: number): void
}

export function Pager({ offset, total, onMove }: PagerProps): ReactElement {
  const { t } = useTranslation()
  const last = Math.min(total, offset + PAGE_ROWS)
  return (
    <div className="actions pager">
      <IconButton
        icon={ChevronLeft}
        repeats
        label={t('frida.previousPage')}
        isDisabled={offset === 0}
        onPress={() => onMove(Math.max(0, offset - PAGE_ROWS))}
      />
      <span role="status">{last > offset ? t('frida.page', { first: offset + 1, last, total }) : t('frida.none')}</span>
      <IconButton
        icon={ChevronRight}
        repeats
        label={t('frida.nextPage')}
        isDisabled={last >= total}
        onPress={() => onMove(offset + PAGE_ROWS)}
      />
    </div>
  )
}
