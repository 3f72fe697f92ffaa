// An agent that drives the phone on which DroidDeck runs could tap "Allow" for itself.

import { readFile } from 'node:fs/promises'
import { appIdOf, commands, parseComponents } from '@droiddeck/android'
import type { Context } from '../../../kernel/calls/context.ts'
import { Refusal } from '../../../kernel/policy/refusal.ts'
import { readPackage } from '../../apps/index.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { readWindows } from '../reading/windows.ts'

/** If either boot id is unknown, assume that the device is this phone. */
async function isOwnPhone({ services }: Context, device: Device): Promise<boolean> {
  if (!services.config.onAndroid || device.simulated) return false
  const ours = await readFile('/proc/sys/kernel/random/boot_id', 'utf8').catch(() => null)
  const theirs = device.transports[0]?.facts?.bootId
  return !ours || !theirs || ours.trim() === theirs
}

/** The app that runs us, and whatever may show our pages. Under proot the uid is made up, so Termux goes by its name. */
async function isHost(device: Device, app: string, signal: AbortSignal): Promise<boolean> {
  const [browsers, details] = await Promise.all([
    device.runUnchecked(commands.browsers, signal).then(parseComponents),
    readPackage(device, app, null, signal),
  ])
  return (
    app.startsWith('com.termux') ||
    browsers.some((component) => component.startsWith(`${app}/`)) ||
    typeof details?.appId !== 'number' ||
    details.appId === appIdOf(process.getuid?.() ?? 0)
  )
}

export async function checkOwnPhone(context: Context, device: Device, signal: AbortSignal): Promise<void> {
  if (context.caller.kind !== 'agent' || !(await isOwnPhone(context, device))) return
  const { window } = (await readWindows(device, signal)).surroundings
  const app = /^([\w.]+)\//.exec(window ?? '')?.[1]
  if (!app || (await isHost(device, app, signal)))
    throw new Refusal('denied-by-config', 'POLICY_DENIED', messages.hostInFront())
  if (context.services.approvals.isAsking)
    throw new Refusal('denied-by-config', 'POLICY_DENIED', messages.approvalWaiting())
}
