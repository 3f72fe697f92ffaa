import type { Message, Text } from '@droiddeck/messages'
import { versionText } from '../apps/index.ts'
import type { Build } from './build.ts'
import { messages } from './messages.ts'

export type BuildSummary = Pick<Build, 'id' | 'versionCode' | 'versionName'>

/** What an install or a rollback has left on the device. */
export interface NowInstalled {
  package: string
  /** The version is as the device reports it afterwards. */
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

/** Enough of a build's id to name it to adb_operation_ledger. */
export function shortId(id: string): string {
  return id.slice(0, 12)
}

/** The parameters by which messages name a build. */
export function buildParams(build: BuildSummary): { version: Text; build: string } {
  return { version: versionText(build), build: shortId(build.id) }
}

export function buildText(build: BuildSummary): Message {
  return messages.build(buildParams(build))
}
