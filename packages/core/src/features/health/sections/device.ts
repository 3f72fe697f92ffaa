// The small sections that describe the device as it is now.
import { commands, kilobytesOf, parseDf, parseWindows } from '@droiddeck/android'
import { kilobytes } from '../report/kilobytes.ts'
import type { Sections } from '../report/report.ts'
import type { Check } from './check.ts'
import { messages } from './messages.ts'
import { readProcesses, readProperties, readUptime } from './shared-reads.ts'

const FULL_PERCENT = 90

const DIALOG_MESSAGES = {
  anr: messages.anrDialog,
  crash: messages.crashDialog,
  debugger: messages.debuggerDialog,
  permission: messages.permissionDialog,
}

export async function identity(check: Check): Promise<Sections['device']> {
  const [properties, { uptimeMs, text }] = await Promise.all([readProperties(check), readUptime(check)])
  const property = (name: string): string | null => properties.get(name) ?? null
  if (property('sys.boot_completed') !== '1') check.issue('booting', messages.booting())
  return {
    manufacturer: property('ro.product.manufacturer'),
    model: property('ro.product.model'),
    androidVersion: property('ro.build.version.release'),
    sdk: check.device.sdk,
    fingerprint: property('ro.build.fingerprint'),
    uptimeMs,
    memoryTotalKb: kilobytesOf(text, 'MemTotal'),
    memoryAvailableKb: kilobytesOf(text, 'MemAvailable'),
  }
}

export async function processes(check: Check): Promise<Sections['processes']> {
  const all = (await readProcesses(check)).toSorted((a, b) => (b.rssKb ?? 0) - (a.rssKb ?? 0))
  return { total: all.length, largest: all.slice(0, check.tail).map(({ pid, name, rssKb }) => ({ pid, name, rssKb })) }
}

export async function storage({ device, signal, issue }: Check): Promise<Sections['storage']> {
  const data = await device.read(commands.dataStorage, (text) => parseDf(text)[0] ?? null, signal)
  if (data.usePercent >= FULL_PERCENT)
    issue('full', messages.storageFull({ percent: data.usePercent, available: kilobytes(data.availableKb) }))
  return data
}

export async function dialog({ device, signal, issue }: Check): Promise<Sections['dialog']> {
  const windows = await device.read(commands.windows, parseWindows, signal)
  const shown = windows.dialog
  if (shown) issue(shown.title, DIALOG_MESSAGES[shown.kind]({ title: shown.title }))
  return windows
}
