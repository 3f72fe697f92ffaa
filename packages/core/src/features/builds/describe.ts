import { versionText } from '../apps/service.ts'
import type { Build } from './apk.ts'

export type BuildSummary = Pick<Build, 'id' | 'versionCode' | 'versionName'>

export function summaryOf({ id, versionCode, versionName }: BuildSummary): BuildSummary {
  return { id, versionCode, versionName }
}

/** With enough of its id to name it to adb_operation_ledger. */
export function buildText(build: BuildSummary): string {
  return `${versionText(build)}, build ${build.id.slice(0, 12)}`
}
