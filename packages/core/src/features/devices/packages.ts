import { commands, isUserClosed, type ListedPackage, parsePackageList, parseUsers } from '@droiddeck/android'
import { commandFailure } from './device.ts'
import type { CommandOutput } from './tracking/transport.ts'

interface Runner {
  run(argv: readonly string[], signal: AbortSignal): Promise<CommandOutput>
}

async function listWith(runner: Runner, argv: readonly string[], signal: AbortSignal): Promise<ListedPackage[]> {
  const output = await runner.run(argv, signal)
  if (output.exitCode === 0) return parsePackageList(output.stdout)
  if (isUserClosed(output.stdout + output.stderr)) return []
  throw commandFailure(argv, output)
}

/** The packages of every user that is open to adb. Asked for all at once, Android 13 and 14 fail if one is closed. */
export async function listPackages(runner: Runner, sdk: number | null, signal: AbortSignal): Promise<ListedPackage[]> {
  const { stdout, stderr } = await runner.run(commands.users, signal)
  const users = parseUsers(`${stdout}\n${stderr}`)
  const lists = await Promise.all(
    (users.length > 0 ? users : [null]).map((user) => listWith(runner, commands.packages(sdk, user), signal)),
  )
  return [...new Map(lists.flat().map((listed) => [listed.name, listed])).values()]
}
