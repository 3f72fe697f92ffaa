// The plugins that DroidDeck replaces have tools of the same names, and may still be installed.
import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Host, type Row, warn } from './host.ts'

/** By how their tools' names start. */
const REPLACED = { adb: 'dsh-adb or dsh-go-plugin-adb', frida: 'frida-dsh-plugin' }
const LOAD_MS = 10_000
const POLL_MS = 20

/**
 * DSH loads its plugins side by side, and does not boot if one throws. An older plugin throws when it finds a tool's
 * name taken, so it has to go first.
 */
export async function replacedPluginsLoaded(host: Host): Promise<void> {
  const rivals = [...(host.get('loader')?.entries() ?? [])].filter(
    ({ disabled, options: { id, name } }) =>
      !disabled && !/^droiddeck(\/|$)/.test(name) && /adb|frida/i.test(`${id} ${basename(name)}`),
  )
  const deadline = Date.now() + LOAD_MS
  // A row has no fiber until its module is imported, and no event tells of that.
  const isStarted = ({ fiber }: Row): Promise<boolean> | boolean =>
    fiber !== undefined && Promise.race([Promise.allSettled([fiber.await()]).then(() => true), sleep(POLL_MS, false)])
  for (const rival of rivals) {
    while (!(await isStarted(rival)) && Date.now() < deadline) await sleep(POLL_MS)
  }
}

export function reportTakenNames(taken: string[]): void {
  for (const [prefix, plugins] of Object.entries(REPLACED)) {
    const names = taken.filter((name) => name.startsWith(`${prefix}_`))
    if (names.length === 0) continue
    warn(
      `another plugin, probably ${plugins}, holds ${names.join(', ')}. Those calls bypass DroidDeck's approvals and ledger until you remove it.`,
    )
  }
}
