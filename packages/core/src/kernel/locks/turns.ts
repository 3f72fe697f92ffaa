// Taking turns at a lock. A holder touches the lock's file as a heartbeat, so that waiters can tell busy from suspended.
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { StoreLockedError } from '../store/write-lock.ts'
import { type HeldLock, isLocked, tryLock } from './file-lock.ts'

const SUFFIX = '.droiddeck-lock'
const HEARTBEAT_MS = 500
const MEAN_PAUSE_MS = 25
/** About 5 s. Tries are counted instead of time, so that a waiter that itself stood still blames nobody. */
const SILENT_TRIES = 200
const UNUSED_AFTER_MS = 7 * 24 * 3600_000

/** By lock, the last heartbeat of a holder that was found suspended. Nobody waits for that holder twice. */
const suspendedAt = new Map<string, number>()

/** Nothing but this folder may open such a file: on POSIX, closing any handle to a file drops the process's locks on it. */
export function isLockFile(path: string): boolean {
  return path.endsWith(SUFFIX)
}

function lastHeartbeat(lockPath: string): number {
  return statSync(lockPath, { throwIfNoEntry: false })?.mtimeMs ?? 0
}

function withHeartbeat(lockPath: string, lock: HeldLock): HeldLock {
  const beat = (): void => {
    try {
      utimesSync(lockPath, new Date(), new Date())
    } catch {
      // The lock holds all the same. A waiter may only give up sooner.
    }
  }
  beat()
  const timer = setInterval(beat, HEARTBEAT_MS).unref()
  return {
    release() {
      clearInterval(timer)
      lock.release()
    },
  }
}

/**
 * Waits for the turn at `path`, whose folder must exist, without blocking the process. The lock is a hidden file beside
 * it. A suspended holder keeps its turn, so that it can finish its write, and waiters get a `StoreLockedError`.
 */
export async function takeTurn(path: string, signal?: AbortSignal): Promise<HeldLock> {
  const lockPath = join(dirname(path), `.${basename(path)}${SUFFIX}`)
  let heartbeat: number | null = null
  let silentTries = 0
  for (;;) {
    signal?.throwIfAborted()
    const lock = tryLock(lockPath)
    if (lock) {
      suspendedAt.delete(lockPath)
      return withHeartbeat(lockPath, lock)
    }
    const latest = lastHeartbeat(lockPath)
    silentTries = latest === heartbeat ? silentTries + 1 : 0
    heartbeat = latest
    if (silentTries >= SILENT_TRIES) suspendedAt.set(lockPath, heartbeat)
    // One more try shows that the lock has not just passed to a holder whose first heartbeat is still to come.
    if (silentTries > 0 && suspendedAt.get(lockPath) === heartbeat) throw new StoreLockedError(path)
    // Two that try at the same moment may both fail, so their pauses differ.
    await sleep(MEAN_PAUSE_MS * (0.5 + Math.random()))
  }
}

/** For a folder whose locks are named after passing things, such as a device's boot. */
export function removeUnusedLocks(folder: string): void {
  for (const name of readdirSync(folder).filter(isLockFile)) {
    const lockPath = join(folder, name)
    if (Date.now() - lastHeartbeat(lockPath) < UNUSED_AFTER_MS || isLocked(lockPath)) continue
    try {
      rmSync(lockPath)
    } catch {
      // Another process has removed it, or Windows has it open.
    }
  }
}
