// `list packages` (runListPackages in PackageManagerShellCommand.java).
import { API } from '@droiddeck/android'
import { lines, optionValues, type Process } from './program.ts'
import { appsOf, failInSystemServer, requireOpenUser, userIn, usersOf } from './users.ts'

const UIDS_PER_USER = 100_000
const OPTIONS_FROM_ANDROID_8 = ['-U', '--show-versioncode']

async function usersToList(args: string[], process: Process): Promise<number[]> {
  const { device } = process
  const [given] = optionValues(args, '--user')
  // Early releases pass the word on as the number -2, which is nobody, and let the shell list any user.
  if (device.sdk < API.android11) return given === 'current' ? [] : [userIn(args)]
  const isEveryone = device.sdk >= API.android13 && (given === undefined || given === 'all')
  const users = isEveryone ? usersOf(device).map(({ id }) => id) : [userIn(args)]
  for (const user of users) await requireOpenUser(process, user)
  return users
}

export async function listPackages(args: string[], filter: string, process: Process): Promise<string> {
  const { device } = process
  const unknown = device.sdk < API.android8 && args.find((arg) => OPTIONS_FROM_ANDROID_8.includes(arg))
  if (unknown) await failInSystemServer(process, `Error: Unknown option: ${unknown}`)
  const users = await usersToList(args, process)
  const apps = [...new Set(users.flatMap((user) => appsOf(device, user)))]
  return lines(
    apps
      .filter((app) => app.package.includes(filter) && !(args.includes('-3') && app.system))
      .map((app) => {
        const uids = users.filter((user) => app.users.has(user)).map((user) => user * UIDS_PER_USER + app.uid)
        const version = args.includes('--show-versioncode') ? ` versionCode:${app.versionCode}` : ''
        return `package:${app.package}${version}${args.includes('-U') ? ` uid:${uids}` : ''}`
      }),
  )
}
