import { createHash } from 'node:crypto'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { createPrivateFolder, removeOldest } from '../../kernel/data-folder.ts'
import { storageFailure } from '../../kernel/error.ts'

/** Files are named by their content, so the same screen is stored once. */
export async function keep(folder: string, png: Buffer): Promise<string> {
  const path = join(folder, `${createHash('sha256').update(png).digest('hex').slice(0, 32)}.png`)
  try {
    await createPrivateFolder(folder)
    await writeFileAtomic(path, png, { mode: 0o600, fsync: false })
    await removeOldest(folder, /^[\da-f]{32}\.png$/)
    return path
  } catch (cause) {
    throw storageFailure(`Cannot save the screenshot in ${folder}`, cause)
  }
}
