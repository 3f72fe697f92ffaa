import { formatBytes, showInvisible } from '@droiddeck/android'
import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { ArrowUp, FolderOpen, FolderUp, RefreshCw, Upload } from 'lucide-react'
import { type ReactElement, useDeferredValue, useState } from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import type { PickedFile } from '../../backend/staging.ts'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { go, usePlace } from '../../frame/place.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { useFileAction } from '../../ui/actions.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { SearchBox } from '../../ui/controls.tsx'
import { DropArea, picked } from '../../ui/drop-area.tsx'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { EmptyState } from '../../ui/notice.tsx'
import { Loaded } from '../../ui/query-state.tsx'
import { Revealed } from '../../ui/revealed.tsx'
import { showFailure, showToast } from '../../ui/toast.tsx'
import { downloadFrom, inFolder, type ListedFile, listFolder, namesTaken, parentOf, uploadTo } from './file-calls.ts'
import { FileTable } from './file-table.tsx'
import { PathBox } from './path-box.tsx'
import './files.css'

const HOME = '/sdcard'

type Question =
  | { kind: 'delete'; path: string; isFolder: boolean; size: number | null }
  | { kind: 'replace'; folder: string; files: PickedFile[]; taken: string[] }

export default function FilesTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const path = usePlace('path') ?? HOME
  const [typed, setTyped] = useState({ path, text: '' })
  const text = typed.path === path ? typed.text : ''
  const search = useDeferredValue(text)
  const [question, setQuestion] = useState<Question | null>(null)
  const chooser = useFileAction('files.upload')
  /** The folder that was opened from the list, whose own list then takes over the focus. */
  const [entered, setEntered] = useState<string | null>(null)
  const listing = useQuery({
    queryKey: ['files', device.id, device.state, path],
    queryFn: ({ signal }) => listFolder(device, path, signal),
  })
  useLedgerChanges('actions', () => void listing.refetch())

  const send = (folder: string, files: PickedFile[]): Promise<void> =>
    uploadTo(device, folder, files).then(
      () => showToast(t('files.uploaded', { folder, device: device.serial })),
      showFailure,
    )
  const offer = async (files: PickedFile[]): Promise<void> => {
    // The list on the page may be old.
    const taken = namesTaken(await listFolder(device, path), path, files)
    if (taken.length > 0) setQuestion({ kind: 'replace', folder: path, files, taken })
    else await send(path, files)
  }
  const offerPicked = (files: FileList | null): void => void (files?.length && offer(picked(files)).catch(showFailure))
  const save = async (entry: ListedFile): Promise<void> => {
    const skipped = await downloadFrom(device, path, entry)
    const [first] = skipped
    if (first)
      showToast(
        t('files.skipped', {
          count: skipped.length,
          path: showInvisible(first.path),
          reason: messageText(first.reason),
        }),
        'error',
      )
  }

  return (
    <DropArea hint={t('files.dropHint', { folder: path })} onDrop={(files) => void offer(files).catch(showFailure)}>
      <div className="toolbar">
        <IconButton
          icon={ArrowUp}
          label={t('files.up')}
          isDisabled={path === '/'}
          onPress={() => go({ path: parentOf(path) }, 'push')}
        />
        <PathBox path={path} />
        <SearchBox label={t('files.search')} value={text} onChange={(text) => setTyped({ path, text })} />
        <IconButton icon={RefreshCw} label={t('common.refresh')} onPress={() => void listing.refetch()} />
        <FileTrigger acceptDirectory onSelect={offerPicked}>
          <IconButton icon={FolderUp} label={t('files.uploadFolder')} />
        </FileTrigger>
        <FileTrigger ref={chooser} allowsMultiple onSelect={offerPicked}>
          <Button icon={Upload}>{t('files.upload')}</Button>
        </FileTrigger>
      </div>
      <Loaded
        query={listing}
        failedTitle={t('files.failed')}
        wayOut={
          path !== HOME && (
            <Button onPress={() => go({ path: HOME }, 'push')}>{t('files.goTo', { folder: HOME })}</Button>
          )
        }
      >
        {({ entries }) => {
          const shown = entries.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
          return shown.length === 0 ? (
            <EmptyState icon={FolderOpen} title={t(entries.length > 0 ? 'files.noMatch' : 'files.empty')}>
              {t(entries.length > 0 ? 'common.noMatchHint' : 'files.emptyHint')}
            </EmptyState>
          ) : (
            <FileTable
              key={path}
              entries={shown}
              takesFocus={entered === path}
              onEnter={({ name }) => {
                setEntered(inFolder(path, name))
                go({ path: inFolder(path, name) }, 'push')
              }}
              onDownload={(entry) => void save(entry).catch(showFailure)}
              onDelete={({ name, type, size }) =>
                setQuestion({ kind: 'delete', size, path: inFolder(path, name), isFolder: type === 'directory' })
              }
            />
          )
        }}
      </Loaded>
      {question && (
        <FormDialog
          isDestructive
          title={t(`files.${question.kind}Dialog.title`, { device: device.model ?? device.serial })}
          submitLabel={t(`files.${question.kind}Dialog.submit`)}
          onClose={() => setQuestion(null)}
          onSubmit={async (_, signal) => {
            if (question.kind === 'replace') void send(question.folder, question.files)
            else {
              const request = { serial: device.serial, devicePath: question.path, recursive: question.isFolder }
              await client.files.run.mutate({ ...request, operation: 'rm' }, { signal })
            }
            setQuestion(null)
          }}
        >
          <div className="named-files">
            {(question.kind === 'delete' ? [question.path] : question.taken).map((name) => (
              <code key={name}>
                <Revealed text={name} />
                {question.kind === 'delete' && question.size !== null && ` (${formatBytes(question.size)})`}
              </code>
            ))}
          </div>
          <p>
            {t(
              question.kind === 'replace'
                ? 'files.replaceDialog.loss'
                : question.isFolder
                  ? 'files.deleteDialog.folder'
                  : 'files.deleteDialog.file',
            )}
          </p>
        </FormDialog>
      )}
    </DropArea>
  )
}
