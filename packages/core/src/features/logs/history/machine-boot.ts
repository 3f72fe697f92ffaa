// What was written without fsync outlives its process, and may not outlive this computer's next start.
import { readFileSync } from 'node:fs'
import { uptime } from 'node:os'

/** Where the start is told by its time, setting the clock moves it. */
const SAME_START_MS = 10_000

function readBootId(): string | null {
  try {
    return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
  } catch {
    // Only Linux has the file.
    return null
  }
}

let bootId: string | null | undefined

export function machineBoot(): string {
  if (bootId === undefined) bootId = readBootId()
  return bootId ?? String(Math.round(Date.now() - uptime() * 1000))
}

export function isSameMachineBoot(boot: string): boolean {
  const now = machineBoot()
  return boot === now || Math.abs(Number(boot) - Number(now)) < SAME_START_MS
}
