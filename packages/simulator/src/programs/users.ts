// Android's users, as its shell commands see them.
import type { SimulatedDevice } from '../device/device.ts'
import type { InstalledPackage, User } from '../device/packages.ts'
import { Exit } from './exit.ts'
import { optionValues, type Process } from './program.ts'

const SECURE_FOLDER: User = { id: 150, name: 'Secure Folder', isOpenToShell: false }
const SHELL_COMMAND_FAILED = 255

export function usersOf({ packages, quirks }: SimulatedDevice): User[] {
  return [...packages.users, ...(quirks.has('secure-folder') ? [SECURE_FOLDER] : [])]
}

/** The user that `--user` names. The owner is the one in front. */
export function userIn(args: string[]): number {
  return Number(optionValues(args, '--user')[0]) || 0
}

export function appsOf({ packages }: SimulatedDevice, user: number): InstalledPackage[] {
  return [...packages.installed.values()].filter(({ users }) => users.has(user))
}

/** Ends a command that system_server runs (ShellCommand.java). */
export async function failInSystemServer({ stderr }: Process, message: string): Promise<never> {
  await stderr(`${message}\n`)
  throw new Exit(SHELL_COMMAND_FAILED)
}

/** handleIncomingUser in UserController.java throws for a user that forbids debugging. */
export async function requireOpenUser(process: Process, user: number): Promise<void> {
  if (usersOf(process.device).find(({ id }) => id === user)?.isOpenToShell !== false) return
  const exception = `java.lang.SecurityException: Shell does not have permission to access user ${user}`
  await failInSystemServer(process, `\nException occurred while executing:\n${exception}`)
}
