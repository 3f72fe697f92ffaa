// Android lets one uiautomator connect at a time and kills a second, so processes that share a data folder take turns.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { lock } from 'proper-lockfile'
import { createPrivateFolder } from '../../kernel/data-folder.ts'
import type { Device } from '../devices/service.ts'

const RETRY_MS = 100
/** The holder renews its lock, so this is how long a killed process holds up the next. */
const STALE_MS = 10_000

type Release = () => Promise<void>

/** null where the data folder cannot be written, which is no reason not to look. */
async function acquire(folder: string, name: string, signal: AbortSignal): Promise<Release | null> {
  for (;;) {
    try {
      await createPrivateFolder(folder)
      // The default onCompromised throws outside any call. Losing the lock costs one failed dump at most.
      return await lock(join(folder, name), { realpath: false, stale: STALE_MS, onCompromised: () => undefined })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') return null
    }
    await sleep(RETRY_MS, null, { signal })
  }
}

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
  const release = await acquire(join(dataDir, 'tmp'), `ui-${id.slice(0, 16)}`, signal)
  try {
    return await dump()
  } finally {
    // Swallows the failure to release a lock that was lost.
    await release?.().catch(() => undefined)
  }
}
