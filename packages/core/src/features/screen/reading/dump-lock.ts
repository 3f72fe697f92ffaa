// Android lets one uiautomator connect at a time and kills a second, so processes that share a data folder take turns.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { createPrivateFolder } from '../../../kernel/data-folder.ts'
import { takeTurn } from '../../../kernel/locks/turns.ts'
import type { Device } from '../../devices/index.ts'

export async function withDumpLock<Result>(
  dataDir: string,
  device: Device,
  signal: AbortSignal,
  dump: () => Promise<Result>,
): Promise<Result> {
  // A boot id is the same over every transport, and differs between boards that share a serial.
  const id = createHash('sha256')
    .update(device.facts?.bootId ?? device.serial)
    .digest('hex')
  const folder = join(dataDir, 'tmp')
  // The dump goes ahead if the data folder cannot be written, or if the holder is suspended: its own dump ends without it.
  const turn = await createPrivateFolder(folder)
    .then(() => takeTurn(join(folder, `ui-${id.slice(0, 16)}`), signal))
    .catch(() => signal.throwIfAborted())
  try {
    return await dump()
  } finally {
    turn?.release()
  }
}
