// pm, am and `dumpsys package`, in the words of Android 14.
import type { InstalledPackage } from '../device/packages.ts'
import { fail, lines, optionValues, type Process, type Program, withVerbs, zoneOf } from './program.ts'

const RUNTIME_PERMISSION = /\.(CAMERA|RECORD_AUDIO|POST_NOTIFICATIONS|ACCESS_\w+_LOCATION|READ_(CONTACTS|MEDIA_\w+))$/
const TAKES_VALUE = ['--user', '-S']

const operands = (args: string[]): string[] =>
  args.filter((arg, index) => !arg.startsWith('-') && !TAKES_VALUE.includes(args[index - 1] ?? ''))

/** It has user 0 alone. */
function appsOf(args: string[], { device }: Process): ReadonlyMap<string, InstalledPackage> {
  const [user = '0'] = optionValues(args, '--user')
  return ['0', 'current', 'all'].includes(user) ? device.packages.installed : new Map()
}

function requireApp(args: string[], process: Process): InstalledPackage {
  const [name = ''] = operands(args)
  return appsOf(args, process).get(name) ?? fail(`Package ${name} is not installed`)
}

const mainActivity = (app: InstalledPackage): string | null =>
  app.system && !app.package.endsWith('settings') ? null : `${app.package}/.MainActivity`

function withSession(act: (id: number, files: Buffer[], process: Process) => Promise<string> | string): Program {
  return (args, process) => {
    const id = Number(operands(args)[0])
    const session = process.device.packages.sessions.get(id) ?? fail(`Caller has no access to session ${id}`)
    return act(id, session.files, process)
  }
}

function setPermission(isGranted: boolean): Program {
  return (args, process) => {
    const [app, permission = ''] = [requireApp(args, process), operands(args)[1]]
    if (!app.permissions.includes(permission)) fail(`Package ${app.package} has not requested permission ${permission}`)
    if (!RUNTIME_PERMISSION.test(permission)) fail(`Permission ${permission} is not a changeable permission type`)
    app.granted[isGranted ? 'add' : 'delete'](permission)
    if (!isGranted) process.device.stopApp(app.package, 'permissions revoked')
    return ''
  }
}

const pm = withVerbs({
  list: withVerbs({
    packages: (args, process) =>
      lines(
        [...appsOf(args, process).values()]
          .filter((app) => !(args.includes('-3') && app.system) && app.package.includes(operands(args)[0] ?? ''))
          .map(({ package: name, versionCode, uid }) =>
            [
              `package:${name}`,
              args.includes('--show-versioncode') && `versionCode:${versionCode}`,
              args.includes('-U') && `uid:${uid}`,
            ]
              .filter(Boolean)
              .join(' '),
          ),
      ),
  }),
  path: (args, process) => lines(requireApp(args, process).apks.map((path) => `package:${path}`)),
  'query-activities'(args, process) {
    const app = appsOf(args, process).get(optionValues(args, '-p')[0] ?? '')
    return lines([(app && mainActivity(app)) ?? 'No activities found'])
  },
  clear(args, process) {
    const app = Object.assign(requireApp(args, process), { hasData: false, granted: new Set() })
    process.device.stopApp(app.package, 'clear data')
    return 'Success\n'
  },
  uninstall(args, process) {
    const app = appsOf(args, process).get(operands(args)[0] ?? '')
    if (!app || app.system) return 'Failure [DELETE_FAILED_INTERNAL_ERROR]\n'
    process.device.stopApp(app.package, 'deletePackageX')
    process.device.packages.remove(app.package)
    return 'Success\n'
  },
  grant: setPermission(true),
  revoke: setPermission(false),
  'install-create': (args, { device }) => `Success: created install session [${device.packages.createSession(args)}]\n`,
  'install-write': withSession(
    async (_, files, { stdin }) => `Success: streamed ${files[files.push(await stdin()) - 1]?.length} bytes\n`,
  ),
  'install-abandon': withSession((id, _, { device }) => (device.packages.sessions.delete(id) ? 'Success\n' : '')),
  'install-commit': withSession(async (id, _, { device }) => {
    try {
      device.stopApp((await device.packages.commit(id)).package, 'installPackageLI')
      return 'Success\n'
    } catch (error) {
      return `Failure [${(error as Error).message}]\n`
    }
  }),
})

const am = withVerbs({
  'get-current-user': () => '0\n',
  'force-stop'(args, { device }) {
    device.stopApp(operands(args)[0] ?? '', 'from pid 2000')
    return ''
  },
  start(args, process) {
    const [component] = optionValues(args, '-n')
    const app = appsOf(args, process).get(component?.split('/')[0] ?? optionValues(args, '-p')[0] ?? '')
    const activity = app && mainActivity(app)
    const starting = `Starting: Intent { ${component ? `cmp=${component}` : 'act=android.intent.action.VIEW'} }`
    if (component && component.replace(`/${app?.package}.`, '/.') !== activity) {
      return lines([starting, 'Error type 3', `Error: Activity class {${component}} does not exist.`])
    }
    if (!app || !activity)
      return lines([
        starting,
        `Error: Activity not started, unable to resolve Intent { dat=${optionValues(args, '-d')[0]} }`,
      ])
    const isCold = process.device.startApp(app)
    const [state, time] = isCold ? ['COLD', 412] : ['HOT', 64]
    return lines([
      starting,
      'Status: ok',
      `LaunchState: ${state}`,
      `Activity: ${activity}`,
      `TotalTime: ${time}`,
      'Complete',
    ])
  },
})

const dumpPackage: Program = ([name = ''], { device }) => {
  const app = device.packages.installed.get(name)
  if (!app) return `Unable to find package: ${name}\n`
  const date = (time: number): string => zoneOf(device).formatIso(time).slice(0, 19).replace('T', ' ')
  const [runtime, others] = [true, false].map((is) =>
    app.permissions.filter((one) => RUNTIME_PERMISSION.test(one) === is),
  )
  return lines([
    'Packages:',
    `  Package [${name}] (5f3a1c2):`,
    `    appId=${app.uid}`,
    `    codePath=/data/app/${name}`,
    `    versionCode=${app.versionCode} minSdk=26 targetSdk=34`,
    `    versionName=${app.versionName}`,
    `    splits=[${app.splits.join(', ')}]`,
    `    flags=[ ${app.system ? 'SYSTEM ' : ''}${app.debuggable ? 'DEBUGGABLE ' : ''}HAS_CODE ]`,
    `    lastUpdateTime=${date(app.lastUpdateTime)}`,
    '    requested permissions:',
    ...app.permissions.map((permission) => `      ${permission}`),
    '    install permissions:',
    ...(others ?? []).map((permission) => `      ${permission}: granted=true`),
    '    User 0: ceDataInode=4242 installed=true hidden=false enabled=0',
    `      firstInstallTime=${date(app.firstInstallTime)}`,
    '      runtime permissions:',
    ...(runtime ?? []).map((permission) => `        ${permission}: granted=${app.granted.has(permission)}`),
  ])
}

function whenReady(program: Program): Program {
  return (args, process) => process.device.packages.ready().then(() => program(args, process))
}

export const APP_PROGRAMS = { pm: whenReady(pm), am: whenReady(am), dumpPackage: whenReady(dumpPackage) }
