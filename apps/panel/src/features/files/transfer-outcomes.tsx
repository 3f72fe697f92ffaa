import { showInvisible } from '@droiddeck/android'
import type { DeviceSummary } from '@droiddeck/core'
import { X } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isCancelled, messageOf } from '../../backend/failure.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { routeParam } from '../../routing/route.ts'
import { createOutcomes } from '../../shared/device-outcomes.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { IconButton } from '../../ui/controls/button.tsx'
import type { Download, Transfer } from './file-calls.ts'

/** More lines than this would stall the page. */
const MAX_LINES = 1000

/** A dropped folder comes without its links, and a chosen one without its empty folders too. The page is told of neither. */
export type FolderSource = 'dropped' | 'chosen'

type Outcome =
  | { kind: 'failure'; error: unknown }
  | { kind: 'download'; download: Download }
  | { kind: 'folder-upload'; transfer: Transfer; source: FolderSource }

const TONES = { failure: 'error', download: 'warning', 'folder-upload': 'info' } as const

export const transferOutcomes = createOutcomes<Outcome>()

export function reportFailure(device: DeviceSummary, error: unknown): void {
  if (isCancelled(error)) return
  transferOutcomes.add(device.id, { kind: 'failure', error })
  if (routeParam('tab') !== 'files') showFailure(error)
}

function DownloadChanges({ download }: { download: Download }): ReactElement {
  const { t } = useTranslation()
  const { savedAs, renamed, skipped } = download
  const lines = [
    ...skipped.map(({ path, reason }) => t('files.skipped', { path, reason: messageText(reason) })),
    ...renamed.map(({ path, name }) => t('files.renamed', { path, name })),
  ]
  const more = lines.length > MAX_LINES ? [t('files.more', { count: lines.length - MAX_LINES })] : []
  return (
    <>
      {t('files.downloaded', { name: showInvisible(savedAs) })}
      <span className="transfer-lines">{[...lines.slice(0, MAX_LINES).map(showInvisible), ...more].join('\n')}</span>
    </>
  )
}

export function TransferOutcomes({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const contentOf = (outcome: Outcome): ReactNode => {
    if (outcome.kind === 'failure') return messageOf(outcome.error)
    if (outcome.kind === 'download') return <DownloadChanges download={outcome.download} />
    const { files: count, devicePath: folder } = outcome.transfer
    return `${t('files.uploaded', { count, folder, device: device.serial })} ${t(`files.leftOut.${outcome.source}`)}`
  }
  return (
    <div className="outcomes">
      {transferOutcomes.use(device.id).map((outcome) => (
        <Banner
          key={outcome.key}
          tone={TONES[outcome.kind]}
          actions={
            <IconButton icon={X} label={t('common.dismiss')} onPress={() => transferOutcomes.dismiss(outcome.key)} />
          }
        >
          {contentOf(outcome)}
        </Banner>
      ))}
    </div>
  )
}
