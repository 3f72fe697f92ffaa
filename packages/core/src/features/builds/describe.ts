import { versionText } from '../apps/index.ts'
import type { Build } from './apk.ts'

export type BuildSummary = Pick<Build, 'id' | 'versionCode' | 'versionName'>

/** What an install or a rollback has left on the device. */
export interface NowInstalled {
  package: string
  /** Both as the device reports them afterwards. */
  versionCode: number | null
  versionName: string | null
  user: number | null
  build: string
  /** The build that a rollback can bring back. */
  replaced: BuildSummary | null
}

export function summaryOf({ id, versionCode, versionName }: BuildSummary): BuildSummary {
  return { id, versionCode, versionName }
}

/** With enough of its id to name it to adb_operation_ledger. */
export function buildText(build: BuildSummary): string {
  return `${versionText(build)}, build ${build.id.slice(0, 12)}`
}
