import { formatBytes } from '@droiddeck/android'
import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { ArrowUp, FolderOpen, FolderUp, RefreshCw, Upload } from 'lucide-react'
import { type ReactElement, useDeferredValue, useState } from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { useFileAction } from '../../shared/commands/actions.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { FormDialog } from '../../shared/form-dialog.tsx'
import { SearchBox } from '../../shared/search-box.tsx'
import { EmptyState } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { DropArea } from '../../ui/controls/drop-area.tsx'
import type { PickedFile } from '../../ui/controls/picked-files.ts'
import { pickedFiles } from '../../ui/controls/picked-files.ts'
import { showToast } from '../../ui/overlays/toast.tsx'
import { downloadFrom, inFolder, type ListedFile, listFolder, parentOf, uploadTo } from './file-calls.ts'
import { FileTable } from './file-table.tsx'
import { PathBox } from './path-box.tsx'
import { type FolderSource, reportFailure, TransferOutcomes, transferOutcomes } from './transfer-outcomes.tsx'
import './files.css'

const HOME = '/sdcard'

let lastQuestion = 0

interface Sending {
  folder: string
  files: PickedFile[]
  source: FolderSource
}

type Question =
  | { kind: 'delete'; path: string; isFolder: boolean; size: number | null }
  | (Sending & { kind: 'replace'; taken: string[] })

export default function FilesTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const path = useRouteParam('path') ?? HOME
  const [typed, setTyped] = useState({ path, text: '' })
  const text = typed.path === path ? typed.text : ''
  const search = useDeferredValue(text)
  /** Questions are queued, since an upload may need to ask while another one is open. */
  const [questions, setQuestions] = useState<(Question & { key: string })[]>([])
  const [question] = questions
  const ask = (next: Question): void => {
    const key = String(++lastQuestion)
    setQuestions((waiting) => [...waiting, { ...next, key }])
  }
  const closeQuestion = (): void => setQuestions((waiting) => waiting.filter((one) => one !== question))
  const chooser = useFileAction('files.upload')
  /** The folder that was opened from the list, whose own list then takes over the focus. */
  const [entered, setEntered] = useState<string | null>(null)
  const listing = useQuery({
    queryKey: ['files', device.id, device.state, path],
    queryFn: ({ signal }) => listFolder(device, path, signal),
  })
  useLedgerChanges('actions', () => void listing.refetch())

  const fail = (error: unknown): void => reportFailure(device, error)
  const send = async (sending: Sending, agreed: string[] = []): Promise<void> => {
    const { folder, files, source } = sending
    const result = await uploadTo(device, folder, files, agreed)
    if ('taken' in result) ask({ ...sending, kind: 'replace', taken: result.taken })
    else if (files.some(({ name }) => name.includes('/')))
      transferOutcomes.add(
        device.id,
        { kind: 'folder-upload', transfer: result, source },
        ({ kind }) => kind === 'folder-upload',
      )
    else showToast(t('files.uploaded', { count: result.files, folder: result.devicePath, device: device.serial }))
  }
  const sendPicked = (files: FileList | null): void => {
    if (files?.length) send({ folder: path, files: pickedFiles(files), source: 'chosen' }).catch(fail)
  }
  const sendFolder = (files: FileList | null): void =>
    files?.length ? sendPicked(files) : fail(new Error(t('files.noFileInFolder')))
  const save = async (entry: ListedFile): Promise<void> => {
    const download = await downloadFrom(device, path, entry)
    if (download.skipped.length + download.renamed.length === 0) return
    transferOutcomes.add(
      device.id,
      { kind: 'download', download },
      (earlier) => earlier.kind === 'download' && earlier.download.devicePath === download.devicePath,
    )
  }

  return (
    <DropArea
      hint={t('files.dropHint', { folder: path })}
      onDrop={(files) => void send({ folder: path, files, source: 'dropped' }).catch(fail)}
    >
      <div className="toolbar">
        <IconButton
          icon={ArrowUp}
          repeats
          label={t('files.up')}
          isDisabled={path === '/'}
          onPress={() => navigate({ path: parentOf(path) }, 'push')}
        />
        <PathBox path={path} />
        <SearchBox label={t('files.search')} value={text} onChange={(text) => setTyped({ path, text })} />
        <IconButton icon={RefreshCw} label={t('common.refresh')} onPress={() => void listing.refetch()} />
        <FileTrigger acceptDirectory onSelect={sendFolder}>
          <IconButton icon={FolderUp} label={t('files.uploadFolder')} />
        </FileTrigger>
        <FileTrigger ref={chooser} allowsMultiple onSelect={sendPicked}>
          <Button icon={Upload}>{t('files.upload')}</Button>
        </FileTrigger>
      </div>
      <Loaded
        query={listing}
        failedTitle={t('files.failed')}
        wayOut={
          path !== HOME && (
            <Button onPress={() => navigate({ path: HOME }, 'push')}>{t('files.goTo', { folder: HOME })}</Button>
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
                navigate({ path: inFolder(path, name) }, 'push')
              }}
              onDownload={(entry) => void save(entry).catch(fail)}
              onDelete={({ name, type, size }) =>
                ask({ kind: 'delete', size, path: inFolder(path, name), isFolder: type === 'directory' })
              }
            />
          )
        }}
      </Loaded>
      <TransferOutcomes device={device} />
      {question && (
        <FormDialog
          key={question.key}
          isDestructive
          title={t(`files.${question.kind}Dialog.title`, { device: device.model ?? device.serial })}
          submitLabel={t(`files.${question.kind}Dialog.submit`)}
          onClose={closeQuestion}
          onSubmit={async (_, signal) => {
            if (question.kind === 'replace') send(question, question.taken).catch(fail)
            else {
              const request = { serial: device.serial, devicePath: question.path, recursive: question.isFolder }
              const result = await client.files.run.mutate({ ...request, operation: 'rm' }, { signal })
              if (result.operation === 'rm' && !result.removed)
                showToast(t('files.goneAlready', { path: result.devicePath }))
            }
            closeQuestion()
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
