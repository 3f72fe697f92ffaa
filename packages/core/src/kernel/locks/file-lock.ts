// The one lock between processes. The system releases it however its holder ends. It is SQLite's lock on an empty
// database, since that is the one portable file lock that Node has. SQLite also keeps two holders in one process apart.
import type { DatabaseSync } from 'node:sqlite'
import { openSqlite } from '../store/store.ts'
import { isBusy } from '../store/write-lock.ts'

export interface HeldLock {
  release(): void
}

/**
 * null if another holder has the lock. `blockMs` stops the whole process, so it only suits a lock that nobody else takes
 * and that `isLocked` may be looking at. The file stays afterwards, since removing it would let the next two holders
 * lock different files.
 */
export function tryLock(path: string, blockMs = 0): HeldLock | null {
  const database = openSqlite(path, blockMs)
  try {
    // The write is never committed. It fails on a read-only file, which SQLite would otherwise leave unlocked.
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA user_version = 1')
    return { release: () => void (database.isOpen && database.close()) }
  } catch (error) {
    database.close()
    if (isBusy(error)) return null
    throw error
  }
}

/** Looking does not make the lock seem taken to others who look. */
export function isLocked(path: string): boolean {
  let probe: DatabaseSync | undefined
  try {
    probe = openSqlite(path)
    probe.exec('PRAGMA user_version')
    return false
  } catch (error) {
    return isBusy(error)
  } finally {
    probe?.close()
  }
}
