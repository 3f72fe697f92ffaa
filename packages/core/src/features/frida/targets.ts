// From what a caller names to one process or app. Frida's own lookup takes a name for a glob, so it is never used.

import { posix, win32 } from 'node:path'
import { showInvisible } from '@droiddeck/android'
import type { FridaApplication, FridaProcess } from '@droiddeck/frida'
import { DroidDeckError } from '../../kernel/error.ts'
import { clip } from '../../kernel/text-form.ts'
import { messages } from './messages.ts'
import {
  applicationsOf,
  isAppAllowed,
  isNameAllowed,
  isProcessAllowed,
  notAllowed,
  refusal,
  requireAllowKill,
  requireProfile,
} from './policy.ts'
import type { FridaConnection, FridaLink } from './worker/link.ts'

const FRIDAS_OWN = /^frida-(server|helper)/

export interface Inventory {
  processes: FridaProcess[]
  apps: FridaApplication[]
}

export async function readInventory(
  link: FridaLink,
  { worker, device }: FridaConnection,
  signal: AbortSignal,
): Promise<Inventory> {
  const [processes, apps] = await Promise.all([
    link.ask(worker, 'processes', { device }, signal),
    link.ask(worker, 'applications', { device, identifiers: null }, signal),
  ])
  return { processes, apps }
}

/** Through frida-server, the device may be this very computer. A pid together with its parent's identifies our own process. */
export function isOwnProcess({ device, worker }: FridaConnection, { pid, parentPid, name }: FridaProcess): boolean {
  const is = (own: number | undefined, parent: number): boolean =>
    pid === own && (device.kind === 'local' || (parentPid ?? parent) === parent)
  return pid === 0 || FRIDAS_OWN.test(name) || is(process.pid, process.ppid) || is(worker.pid, process.pid)
}

/** Also finds an app without a launcher icon, which Android lists only when it is asked for by its id. */
async function findApp(
  link: FridaLink,
  connection: FridaConnection,
  { apps }: Inventory,
  id: string,
  signal: AbortSignal,
): Promise<FridaApplication | undefined> {
  const hasId = ({ identifier }: FridaApplication): boolean => identifier === id
  const { worker, device } = connection
  return apps.find(hasId) ?? (await link.ask(worker, 'applications', { device, identifiers: [id] }, signal)).find(hasId)
}

async function findProcess(
  link: FridaLink,
  connection: FridaConnection,
  inventory: Inventory,
  target: number | string,
  signal: AbortSignal,
): Promise<FridaProcess> {
  const shown = showInvisible(clip(String(target), 200))
  const app = typeof target === 'string' ? await findApp(link, connection, inventory, target, signal) : undefined
  const pid = app ? app.pid : typeof target === 'number' ? target : undefined
  const [found, ...others] = inventory.processes.filter((one) =>
    pid === undefined ? one.name === target : one.pid === pid,
  )
  if (!found) {
    const notRunning = app ? messages.appNotRunning : messages.processNotRunning
    throw new DroidDeckError('PROCESS_NOT_RUNNING', notRunning({ target: shown, alias: connection.alias }))
  }
  if (others[0]) {
    const pids = [found, ...others].slice(0, 20).map((one) => one.pid)
    throw new DroidDeckError('ARGS_INVALID', messages.severalProcesses({ target: shown, pids: pids.join(', ') }))
  }
  return app ? { ...found, applications: [...new Set([app.identifier, ...found.applications])] } : found
}

export async function resolveAttach(
  link: FridaLink,
  connection: FridaConnection,
  target: number | string,
  signal: AbortSignal,
): Promise<{ pid: number; name: string; identifiers: string[] }> {
  const inventory = await readInventory(link, connection, signal)
  const found = await findProcess(link, connection, inventory, target, signal)
  const identifiers = applicationsOf(found, inventory.apps)
  const shown = showInvisible(`${identifiers.join(', ') || found.name} (pid ${found.pid})`)
  if (isOwnProcess(connection, found)) throw refusal(messages.ownProcess({ target: shown }))
  if (!isProcessAllowed(link.config, found, inventory.apps)) throw notAllowed(shown)
  return { pid: found.pid, name: found.name, identifiers }
}

export function isPath(program: string): boolean {
  return /[\\/]/.test(program)
}

export function checkProgram({ config }: FridaLink, program: string): string {
  requireProfile(config, 'full', messages.spawningByPath())
  if (!posix.isAbsolute(program) && !win32.isAbsolute(program))
    throw new DroidDeckError('ARGS_INVALID', messages.expectedProgram({ field: 'program' }))
  const name = (posix.isAbsolute(program) ? posix : win32).basename(program)
  if (!isNameAllowed(config, name)) throw notAllowed(showInvisible(name))
  return name
}

/** Gives the pids that spawning the app would end. */
export async function checkApp(
  link: FridaLink,
  connection: FridaConnection,
  id: string,
  signal: AbortSignal,
): Promise<number[]> {
  const inventory = await readInventory(link, connection, signal)
  const app = await findApp(link, connection, inventory, id, signal)
  const shown = showInvisible(clip(id, 200))
  if (!app) throw new DroidDeckError('PACKAGE_NOT_FOUND', messages.noSuchApp({ alias: connection.alias, app: shown }))
  if (!isAppAllowed(link.config, id, inventory.apps)) throw notAllowed(shown)
  const running = inventory.processes.filter((one) => one.applications.includes(id)).map(({ pid }) => pid)
  const pids = [...new Set([...(app.pid ? [app.pid] : []), ...running])]
  if (pids[0]) requireAllowKill(link.config, messages.respawnRunningForbidden({ app: shown }))
  return pids
}
