import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { saveAmong } from '../../kernel/data-folder.ts'
import { storageFailure } from '../../kernel/error.ts'

/** Files are named by their content, so the same screen is stored once. */
export async function keep(folder: string, png: Buffer): Promise<string> {
  const path = join(folder, `${createHash('sha256').update(png).digest('hex').slice(0, 32)}.png`)
  try {
    await saveAmong(/^[\da-f]{32}\.png$/, path, png)
    return path
  } catch (cause) {
    throw storageFailure(`Cannot save the screenshot in ${folder}`, cause)
  }
}
