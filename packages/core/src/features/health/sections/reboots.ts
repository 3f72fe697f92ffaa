import { commands, isFailureBoot, parseBootHistory } from '@droiddeck/android'
import type { PatrolMark, Sections } from '../report/report.ts'
import type { Check } from './check.ts'
import { messages } from './messages.ts'
import { readProcesses, readProperties, readUptime } from './shared-reads.ts'

type Boot = ReturnType<typeof parseBootHistory>[number]

const bootName = ({ reason, time }: Boot): string => `${reason},${time}`

/**
 * The boots of the stretch before the present one. On a board without a clock all boots have about the same
 * stamp, so the new ones are found by how far the list has moved on since the last patrol.
 */
function earlierBoots(history: readonly Boot[], last: PatrolMark | null, { since, clockOffsetMs }: Check): Boot[] {
  const known = last?.boots ?? []
  if (known.length === 0) return history.slice(1).filter(({ time }) => time > since + clockOffsetMs)
  const names = history.map(bootName)
  const firstKnown = names.findIndex((_, at) => at > 0 && names.slice(at).every((name, index) => name === known[index]))
  return history.slice(1, firstKnown < 0 ? undefined : firstKnown)
}

/** Every reboot between two patrols is an issue. With no patrol to go by, only a reboot that nobody asked for is. */
export async function reboots(check: Check): Promise<Sections['reboots']> {
  const { device, since, clockOffsetMs, otherWorkspace, signal } = check
  const [properties, { uptimeMs }, bootId, history, running] = await Promise.all([
    readProperties(check),
    readUptime(check),
    device.requireTransport().readBootId(signal),
    device.run(commands.bootHistory, signal).then(parseBootHistory),
    readProcesses(check),
  ])
  const systemServerPid = running.find(({ name }) => name === 'system_server')?.pid ?? null
  Object.assign(check.mark, { bootId, uptimeMs, systemServerPid, boots: history.map(bootName) })
  const bootedAt = Date.now() - uptimeMs
  const isSameBoot = (mark: PatrolMark): boolean => bootId === mark.bootId && uptimeMs >= mark.uptimeMs
  const hasRestarted = (mark: PatrolMark): boolean =>
    !isSameBoot(mark) || (mark.systemServerPid !== null && systemServerPid !== mark.systemServerPid)
  const last = check.last ?? (otherWorkspace && hasRestarted(otherWorkspace) ? otherWorkspace : null)
  if (last && !hasRestarted(last)) return []
  if (last && isSameBoot(last)) {
    check.issue('system_server', messages.restartedWithoutReboot())
    return [{ time: null, reason: messages.systemServerRestarted() }]
  }
  if (!last && bootedAt < since) return []
  const reason = properties.get('sys.boot.reason') ?? properties.get('ro.boot.bootreason') ?? null
  const boots = [{ time: bootedAt + clockOffsetMs, reason }, ...earlierBoots(history, last, check)]
  return boots.map((boot, index) => {
    const time = device.zone.formatIso(Math.round(boot.time))
    if (last || isFailureBoot(boot.reason ?? ''))
      check.issue(
        `${bootId} ${index}`,
        boot.reason === null
          ? messages.rebootedWithoutReason({ time })
          : messages.rebooted({ time, reason: boot.reason }),
        // The stamp of an earlier boot may be from before its clock was set.
        index === 0 ? bootedAt : undefined,
      )
    return { time, reason: boot.reason }
  })
}
