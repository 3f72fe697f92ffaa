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

async function open([picked, ...others]: readonly PickedFile[]): Promise<void> {
  if (!picked) return
  const { name, file } = picked
  if (!file || others.length > 0) throw new Error(t('saved.oneFile'))
  if (file.size > MAX_FILE_BYTES) throw new Error(t('saved.tooLarge', { name }))
  const { id, log } = await withStage(async (stage) => {
    await upload(stage, [{ name: 'file', file }])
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
