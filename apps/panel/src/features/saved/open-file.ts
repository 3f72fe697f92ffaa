import type { FileSummary } from '@droiddeck/core'
import { useSubscription } from '@trpc/tanstack-react-query'
import { t } from 'i18next'
import { showWhile } from '../../backend/browser-work.ts'
import { client, trpc } from '../../backend/client.ts'
import { upload, withStage } from '../../backend/staging.ts'
import { navigate, routeParam, useRouteParam } from '../../routing/route.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import type { PickedFile } from '../../ui/controls/picked-files.ts'

const MAX_FILE_BYTES = 2 * 1024 ** 3
const RECORDED = /(?:^|\/)\w+(?:-\d{5,}\.log(?:\.gz)?|\.incomplete)$/

/** The file that the URL names: null for none, and `gone` once it has been closed. */
export function useOpenFile(): FileSummary | 'gone' | 'loading' | null {
  const id = useRouteParam('file')
  const { data } = useSubscription(trpc.saved.all.subscriptionOptions())
  return id === null ? null : data ? (data.find((file) => file.id === id) ?? 'gone') : 'loading'
}

export function closeFile(): void {
  const id = routeParam('file')
  // One that stays open is closed in time by those opened after it.
  if (id) client.saved.close.mutate({ id }).catch(() => null)
  navigate({ file: null }, 'push')
}

/** The files that `droiddeck record` wrote in a dropped folder, which are one device's. */
function recordingAmong(picked: readonly PickedFile[]): { name: string; files: PickedFile[] } {
  const byFolder = Map.groupBy(
    picked.filter(({ name }) => RECORDED.test(name)),
    ({ name }) => name.replace(RECORDED, ''),
  )
  const [only, another] = byFolder
  if (!only) throw new Error(t('saved.oneFile'))
  if (another) throw new Error(t('saved.oneDevice', { names: [...byFolder.keys()].sort().join(', ') }))
  const [folder, files] = only
  return {
    name: folder || (files[0]?.name ?? ''),
    files: files.map(({ name, file }) => ({ name: `file/${name.split('/').at(-1)}`, file })),
  }
}

async function open(picked: readonly PickedFile[]): Promise<void> {
  const [first] = picked
  if (!first) return
  const isOneFile = picked.length === 1 && first.file !== null
  const { name, files } = isOneFile ? { name: first.name, files: [{ ...first, name: 'file' }] } : recordingAmong(picked)
  if (isOneFile && (first.file?.size ?? 0) > MAX_FILE_BYTES) throw new Error(t('saved.tooLarge', { name }))
  const { id, log } = await withStage(async (stage) => {
    await upload(stage, files)
    const reading = client.saved.open.mutate({ path: `${stage.folder}/file`, name })
    // Leaving the stage is what stops the reading.
    return showWhile(
      t('saved.reading', { name }),
      null,
      (signal) =>
        new Promise<FileSummary>((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason))
          reading.then(resolve, reject)
        }),
    )
  })
  const isOnCrashes = routeParam('tab') === 'crashes'
  navigate({ file: id, tab: log && !isOnCrashes ? 'logcat' : 'crashes' }, 'push')
}

export function openFile(files: readonly PickedFile[]): void {
  open(files).catch(showFailure)
}
