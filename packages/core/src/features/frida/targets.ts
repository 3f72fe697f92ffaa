// From what a caller names to one process or app. Frida's own lookup takes a name for a glob, so it is never used.
import { posix, win32 } from 'node:path'
import { showInvisible } from '@droiddeck/android'
import type { FridaApplication, FridaProcess } from '@droiddeck/frida'
import { DroidDeckError } from '../../kernel/error.ts'
import { clip } from '../../kernel/text-form.ts'
import type { FridaLink, Reached } from './link.ts'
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

const FRIDAS_OWN = /^frida-(server|helper)/

export interface Survey {
  processes: FridaProcess[]
  apps: FridaApplication[]
}

export async function survey(link: FridaLink, { worker, device }: Reached, signal: AbortSignal): Promise<Survey> {
  const [processes, apps] = await Promise.all([
    link.ask(worker, 'processes', { device }, signal),
    link.ask(worker, 'applications', { device, identifiers: null }, signal),
  ])
  return { processes, apps }
}

/** Through frida-server, the device may be this very computer. A pid with its parent's tells. */
export function isOwnProcess({ device, worker }: Reached, { pid, parentPid, name }: FridaProcess): boolean {
  const is = (own: number | undefined, parent: number): boolean =>
    pid === own && (device.kind === 'local' || (parentPid ?? parent) === parent)
  return pid === 0 || FRIDAS_OWN.test(name) || is(process.pid, process.ppid) || is(worker.pid, process.pid)
}

/** Also one without a launcher icon, which Android lists only when it is asked for by its id. */
async function findApp(
  link: FridaLink,
  reached: Reached,
  { apps }: Survey,
  id: string,
  signal: AbortSignal,
): Promise<FridaApplication | undefined> {
  const isIt = ({ identifier }: FridaApplication): boolean => identifier === id
  const { worker, device } = reached
  return apps.find(isIt) ?? (await link.ask(worker, 'applications', { device, identifiers: [id] }, signal)).find(isIt)
}

async function findProcess(
  link: FridaLink,
  reached: Reached,
  seen: Survey,
  target: number | string,
  signal: AbortSignal,
): Promise<FridaProcess> {
  const shown = showInvisible(clip(String(target), 200))
  const app = typeof target === 'string' ? await findApp(link, reached, seen, target, signal) : undefined
  const pid = app ? app.pid : typeof target === 'number' ? target : undefined
  const [found, ...others] = seen.processes.filter((one) => (pid === undefined ? one.name === target : one.pid === pid))
  if (!found) {
    const advice = app ? 'Launch it (adb_app), or spawn it (frida_spawn).' : 'frida_enumerate lists what does.'
    throw new DroidDeckError('PROCESS_NOT_RUNNING', `${shown} does not run on ${reached.alias}. ${advice}`)
  }
  if (others[0]) {
    const pids = [found, ...others].slice(0, 20).map((one) => one.pid)
    throw new DroidDeckError(
      'ARGS_INVALID',
      `target: several processes are named ${shown}. Give one's pid: ${pids.join(', ')}.`,
    )
  }
  return app ? { ...found, applications: [...new Set([app.identifier, ...found.applications])] } : found
}

export async function resolveAttach(
  link: FridaLink,
  reached: Reached,
  target: number | string,
  signal: AbortSignal,
): Promise<{ pid: number; name: string; identifiers: string[] }> {
  const seen = await survey(link, reached, signal)
  const found = await findProcess(link, reached, seen, target, signal)
  const identifiers = applicationsOf(found, seen.apps)
  const shown = showInvisible(`${identifiers.join(', ') || found.name} (pid ${found.pid})`)
  if (isOwnProcess(reached, found)) throw refusal(`${shown} is one of DroidDeck's or Frida's own processes.`)
  if (!isProcessAllowed(link.config, found, seen.apps)) throw notAllowed(shown)
  return { pid: found.pid, name: found.name, identifiers }
}

export function isPath(program: string): boolean {
  return /[\\/]/.test(program)
}

export function checkProgram({ config }: FridaLink, program: string): string {
  requireProfile(config, 'full', 'Spawning a program by its path')
  if (!posix.isAbsolute(program) && !win32.isAbsolute(program))
    throw new DroidDeckError('ARGS_INVALID', 'program: expected an application id, or an absolute path.')
  const name = (posix.isAbsolute(program) ? posix : win32).basename(program)
  if (!isNameAllowed(config, name)) throw notAllowed(showInvisible(name))
  return name
}

/** Gives the pids that spawning it would end. */
export async function checkApp(link: FridaLink, reached: Reached, id: string, signal: AbortSignal): Promise<number[]> {
  const seen = await survey(link, reached, signal)
  const app = await findApp(link, reached, seen, id, signal)
  const shown = showInvisible(clip(id, 200))
  if (!app)
    throw new DroidDeckError(
      'PACKAGE_NOT_FOUND',
      `${reached.alias} has no app ${shown}. frida_enumerate lists the application ids.`,
    )
  if (!isAppAllowed(link.config, id, seen.apps)) throw notAllowed(shown)
  const running = seen.processes.filter((one) => one.applications.includes(id)).map(({ pid }) => pid)
  const pids = [...new Set([...(app.pid ? [app.pid] : []), ...running])]
  if (pids[0]) requireAllowKill(link.config, `${shown} is running, and spawning it would stop it`)
  return pids
}
