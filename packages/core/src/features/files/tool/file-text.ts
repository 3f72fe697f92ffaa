// What an agent reads of adb_file's results.
import { formatBytes } from '@droiddeck/android'
import type { SavingContext } from '../../../kernel/artifacts/artifacts.ts'
import { counted, listText } from '../../../kernel/text-form.ts'
import type { ListedFile, Listing } from './list.ts'
import type { Removal } from './remove.ts'
import type { Transfer } from './transfer.ts'

export type FileResult = Listing | Transfer | Removal

function entryLine({ name, type, size, modified }: ListedFile): string {
  const what = size === null ? (type ?? 'unreadable') : formatBytes(size)
  return `${modified?.slice(0, 16).replace('T', ' ') ?? '?'} ${what} ${name}`
}

export function fileText(result: FileResult, context: SavingContext): Promise<string> {
  if (result.operation === 'rm') {
    const { removed, devicePath } = result
    return listText(
      removed ? `Deleted ${devicePath}.` : `Nothing was deleted: ${devicePath} is not there.`,
      [],
      context,
    )
  }
  const skipped = result.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`)
  const skippedCount = skipped.length > 0 ? ` ${skipped.length} skipped.` : ''
  if (result.operation === 'ls') {
    const conclusion = `${counted(result.entries.length, 'entry', 'entries')} in ${result.devicePath}.${skippedCount}`
    return listText(conclusion, [...skipped, ...result.entries.map(entryLine)], context)
  }
  const verb = result.operation === 'pull' ? 'Pulled' : 'Pushed'
  const target = result.operation === 'pull' ? result.localPath : result.devicePath
  return listText(
    `${verb} ${counted(result.files, 'file')} (${formatBytes(result.bytes)}) to ${target}.${skippedCount}`,
    skipped,
    context,
  )
}
