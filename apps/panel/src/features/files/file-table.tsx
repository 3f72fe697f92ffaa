import { formatBytes, showInvisible } from '@droiddeck/android'
import { Download, File, FileLock, FileSymlink, Folder, FolderSymlink, type LucideIcon, Trash2 } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { IconButton } from '../../ui/controls/button.tsx'
import { isFolder, type ListedFile } from './file-calls.ts'

interface FileTableProps {
  entries: readonly ListedFile[]
  takesFocus: boolean
  onEnter(entry: ListedFile): void
  onDownload(entry: ListedFile): void
  onDelete(entry: ListedFile): void
}

function iconOf(entry: ListedFile): LucideIcon {
  if (entry.type === 'link') return isFolder(entry) ? FolderSymlink : FileSymlink
  return entry.type === null ? FileLock : isFolder(entry) ? Folder : File
}

export function FileTable({ entries, takesFocus, onEnter, onDownload, onDelete }: FileTableProps): ReactElement {
  const { t } = useTranslation()
  const columns: TableColumn<ListedFile>[] = [
    {
      id: 'name',
      label: t('files.name'),
      kind: 'main',
      sortBy: ({ name }) => name,
      cell(entry) {
        const Icon = iconOf(entry)
        return (
          <span className="file-name" data-folder={isFolder(entry)}>
            <Icon size={15} aria-hidden />
            <Revealed text={entry.name} />
          </span>
        )
      },
    },
    {
      id: 'size',
      label: t('files.size'),
      kind: 'number',
      sortBy: ({ size }) => size ?? -1,
      cell: ({ size }) => size !== null && formatBytes(size),
    },
    {
      id: 'modified',
      label: t('files.modified'),
      kind: 'wide',
      sortBy: ({ modified }) => modified ?? '',
      cell: ({ modified }) => modified?.slice(0, 16).replace('T', ' '),
    },
    {
      id: 'actions',
      label: t('common.actions'),
      kind: 'actions',
      cell: (entry) => (
        <>
          <IconButton
            icon={Download}
            label={t('files.download', { name: showInvisible(entry.name) })}
            onPress={() => onDownload(entry)}
          />
          <IconButton
            icon={Trash2}
            label={t('files.delete', { name: showInvisible(entry.name) })}
            onPress={() => onDelete(entry)}
          />
        </>
      ),
    },
  ]
  return (
    <DataTable
      label={t('files.tab')}
      columns={columns}
      items={entries}
      keyOf={({ name }) => name}
      onOpen={onEnter}
      opens={isFolder}
      takesFocus={takesFocus}
    />
  )
}
