import { setTimeout as sleep } from 'node:timers/promises'

const PATIENCE_MS = 60_000

/** Polls until `holds` says so. That it throws meanwhile is no failure. */
export async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  let failure: unknown
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
    try {
      if (await holds()) return
    } catch (error) {
      failure = error
    }
  }
  throw new Error(`After a minute, still not so: ${what}.`, { cause: failure })
}
