import type { DeviceSummary } from '@droiddeck/core'
import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import { t } from 'i18next'
import { client, type Outputs } from '../../backend/client.ts'
import { type PickedFile, upload, withStage } from '../../backend/staging.ts'

export interface InstallRequest {
  /** One APK, or a base APK and its splits. */
  files: readonly PickedFile[]
  downgrade: boolean
}

type Installed = Outputs['builds']['install']

export function useInstall({ serial }: DeviceSummary): UseMutationResult<Installed, Error, InstallRequest> {
  return useMutation({
    mutationFn: ({ files, downgrade }) =>
      withStage(async (stage) => {
        // A build's output folder holds metadata too.
        const apks = files.filter(({ name, file }) => file && (!name.includes('/') || /\.apk$/i.test(name)))
        if (apks.length === 0) throw new Error(t('apps.noApkInFolder'))
        await upload(stage, apks)
        return client.builds.install.mutate({
          serial,
          downgrade,
          apk: apks.map(({ name }) => `${stage.folder}/${name}`),
        })
      }),
  })
}
