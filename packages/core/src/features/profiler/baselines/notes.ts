// How a baseline and a snapshot differ in what was measured, or where.
import type { Message, Text } from '@droiddeck/messages'
import { versionText } from '../../apps/index.ts'
import { rounded } from '../profile.ts'
import type { Snapshot } from '../snapshot.ts'
import { ANY_DEVICE, type Baseline, valueAt } from './file.ts'
import { messages } from './messages.ts'

/** An app's memory and frames depend on how long it has run, most of all in its first seconds. */
const UPTIME_APART = { ms: 5000, times: 1.5 }

export function processNamesOf(snapshot: unknown): string | null {
  const processes = valueAt(snapshot, 'processes')
  if (!Array.isArray(processes)) return null
  return processes
    .map((process) => Object(process).name)
    .sort()
    .join(', ')
}

function difference(what: Message, before: Text | null, now: Text | null): Message | null {
  const differs = before !== null && now !== null && String(before) !== String(now)
  return differs ? messages.differs({ what, before, now }) : null
}

function uptimeDifference(before: number | null, now: number | null): Message | null {
  if (before === null || now === null) return null
  const shorter = Math.min(before, now)
  const longer = Math.max(before, now)
  if (longer - shorter < UPTIME_APART.ms || longer < UPTIME_APART.times * shorter) return null
  const span = (ms: number): Message =>
    ms < 60_000
      ? messages.seconds({ seconds: Math.round(ms / 1000) })
      : messages.minutes({ minutes: rounded(ms / 60_000) })
  return difference(messages.uptime(), span(before), span(now))
}

export function notesOn({ snapshot, device, package: name }: Baseline, current: Snapshot): Message[] {
  const textAt = (from: unknown, path: string): string | null => valueAt(from, path)?.toString() ?? null
  const at = (what: Message, path: string): Message | null =>
    difference(what, textAt(snapshot, path), textAt(current, path))
  const app = valueAt(snapshot, 'app') as Snapshot['app'] | undefined
  return [
    difference(messages.package(), name, current.package),
    app ? difference(messages.version(), versionText(app), versionText(current.app)) : messages.versionUnknown(),
    device === ANY_DEVICE ? messages.deviceUnknown() : difference(messages.device(), device, current.device.serial),
    difference(messages.processes(), processNamesOf(snapshot), processNamesOf(current)),
    at(messages.hardware(), 'device.hardwareId'),
    at(messages.model(), 'device.model'),
    at(messages.build(), 'device.fingerprint'),
    at(messages.user(), 'user'),
    at(messages.refreshRate(), 'gfxinfo.refreshHz'),
    uptimeDifference(app?.runningMs ?? null, current.app.runningMs),
  ].filter((note) => note !== null)
}
