import type { DeviceSummary } from '@droiddeck/core'
import { t } from 'i18next'
import { client, type Outputs } from '../../backend/client.ts'
import { isCancelled } from '../../backend/failure.ts'
import { upload, withStage } from '../../backend/staging.ts'
import { createOutcomes } from '../../shared/device-outcomes.ts'
import type { PickedFile } from '../../ui/controls/picked-files.ts'
import { refreshApps } from './app-calls.ts'

export interface InstallRequest {
  /** One APK, or a base APK and its splits. */
  files: readonly PickedFile[]
  downgrade: boolean
}

export type Installed = Outputs['builds']['install']

export const installOutcomes = createOutcomes<{ request: InstallRequest; installed?: Installed; error?: unknown }>()

function send({ serial }: DeviceSummary, { files, downgrade }: InstallRequest): Promise<Installed> {
  return withStage(async (stage) => {
    // A build's output folder holds metadata too.
    const apks = files.filter(({ name, file }) => file && (!name.includes('/') || /\.apk$/i.test(name)))
    if (apks.length === 0) throw new Error(t('apps.noApkInFolder'))
    await upload(stage, apks)
    return client.builds.install.mutate({ serial, downgrade, apk: apks.map(({ name }) => `${stage.folder}/${name}`) })
  })
}

/** Gives null if it failed. Either way the outcome is listed. */
export async function install(device: DeviceSummary, request: InstallRequest): Promise<Installed | null> {
  try {
    const installed = await send(device, request)
    // The outcome is checked against the device's state, so no answer from before the install may be left.
    void refreshApps()
    installOutcomes.add(device.id, { request, installed }, (earlier) => earlier.installed?.warnings.length === 0)
    return installed
  } catch (error) {
    if (!isCancelled(error)) installOutcomes.add(device.id, { request, error })
    return null
  }
}
