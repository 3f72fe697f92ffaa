import { showInvisible } from '@droiddeck/android'
import type { FileSummary } from '@droiddeck/core'
import { FileUp } from 'lucide-react'
import type { ReactElement } from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { messageText } from '../../i18n/backend-words.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { requestAction, useFileAction } from '../../shared/commands/actions.ts'
import { Banner, EmptyState, LoadingState } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { pickedFiles } from '../../ui/controls/picked-files.ts'
import { closeFile, openFile } from './open-file.ts'

export function OpenFileButton(): ReactElement {
  const { t } = useTranslation()
  return (
    <FileTrigger ref={useFileAction('saved.open')} onSelect={(files) => openFile(pickedFiles(files))}>
      <IconButton icon={FileUp} label={t('saved.open')} />
    </FileTrigger>
  )
}

/** Says that what follows is a file's and no device's, and what of the file is not there. */
export function FileBar({ file }: { file: FileSummary | 'gone' | 'loading' }): ReactElement {
  const { t } = useTranslation()
  const tab = useRouteParam('tab')
  if (file === 'loading') return <LoadingState />
  if (file === 'gone') {
    const actions = (
      <>
        <Button onPress={() => requestAction('saved.open')}>{t('saved.open')}</Button>
        <Button onPress={closeFile}>{t('saved.toDevice')}</Button>
      </>
    )
    return <EmptyState icon={FileUp} title={t('saved.gone')} actions={actions} />
  }
  const { name, kind, log, crashes, leftOut, hasTimes, notes, meminfo, gfxinfo } = file
  const figures = Object.entries(meminfo ?? gfxinfo ?? {}).filter(([, value]) => value !== null)
  const parts = [
    t('saved.showing', { name, kind }),
    figures.map((pair) => pair.join(' ')).join(', '),
    leftOut > 0 && t('saved.leftOut', { count: leftOut }),
    log && log.unparsedLines > 0 && t('saved.unparsed', { count: log.unparsedLines }),
    log && log.entries > 0 && !hasTimes && t('saved.noTimes'),
    ...notes.map(messageText),
  ]
  const toCrashes = crashes > 0 && tab !== 'crashes' && (
    <Button onPress={() => navigate({ tab: 'crashes' }, 'push')}>{t('saved.crashes', { count: crashes })}</Button>
  )
  return (
    <Banner
      tone={leftOut > 0 || notes.length > 0 ? 'warning' : 'info'}
      actions={
        <>
          {toCrashes}
          <Button onPress={closeFile}>{t('saved.close')}</Button>
        </>
      }
    >
      {showInvisible(parts.filter(Boolean).join(' '))}
    </Banner>
  )
}
