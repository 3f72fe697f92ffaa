import { formatAddress, type HostPort, parseHostPort } from '@droiddeck/adb'
import type { Presence } from '../../kernel/store/presence.ts'

const NOTICE = 'demo-server'

/**
 * Processes that share a data folder share its history, so they must mean one demo device, as they mean one phone.
 * It is that of the longest-running process that stays. Each address is given once, and the next when that one fails.
 */
export function* demoServers(own: HostPort, presence: Presence, staysRunning: boolean): Generator<HostPort, void> {
  if (staysRunning) presence.post(NOTICE, formatAddress(own))
  const tried = new Set<string>()
  for (;;) {
    const posted = presence.posted(NOTICE).find((address) => !tried.has(address)) ?? ''
    const { host, port } = parseHostPort(posted) ?? own
    if (host !== own.host || port === null || port === own.port) return yield own
    tried.add(posted)
    yield { host, port }
  }
}
