// `dumpsys package NAME` (dumpPackageLPr in Settings.java).
import { API } from '@droiddeck/android'
import { inLocaleDigits } from '../device/crash-records.ts'
import type { SimulatedDevice } from '../device/device.ts'
import { isRuntimePermission } from '../device/packages.ts'
import { lines, type Program, zoneOf } from './program.ts'
import { usersOf } from './users.ts'

/** Its SimpleDateFormat takes the digits of the system's locale. Other numbers are printed without one. */
function dateText(device: SimulatedDevice, time: number): string {
  return inLocaleDigits(device, zoneOf(device).formatIso(time).slice(0, 19).replace('T', ' '))
}

export const dumpPackage: Program = ([name = ''], { device }) => {
  const app = device.packages.installed.get(name)
  if (!app) return `Unable to find package: ${name}\n`
  const firstInstall = `firstInstallTime=${dateText(device, app.firstInstallTime)}`
  const hasTimePerUser = device.sdk >= API.android13
  const runtime = app.permissions.filter(isRuntimePermission)
  const atInstall = app.permissions.filter((permission) => !isRuntimePermission(permission))
  return lines([
    'Packages:',
    `  Package [${name}] (5f3a1c2):`,
    `    ${device.sdk < API.android14 ? 'userId' : 'appId'}=${app.uid}`,
    `    codePath=/data/app/${name}`,
    `    versionCode=${app.versionCode} minSdk=${Math.min(API.android8, device.sdk)} targetSdk=34`,
    `    versionName=${app.versionName}`,
    `    splits=[${app.splits.join(', ')}]`,
    `    flags=[ ${app.system ? 'SYSTEM ' : ''}${app.debuggable ? 'DEBUGGABLE ' : ''}HAS_CODE ]`,
    ...(hasTimePerUser ? [] : [`    ${firstInstall}`]),
    `    lastUpdateTime=${dateText(device, app.lastUpdateTime)}`,
    '    requested permissions:',
    ...app.permissions.map((permission) => `      ${permission}`),
    '    install permissions:',
    ...atInstall.map((permission) => `      ${permission}: granted=true`),
    ...usersOf(device).flatMap(({ id }) => [
      `    User ${id}: ceDataInode=4242 installed=${app.users.has(id)} hidden=false enabled=0`,
      ...(hasTimePerUser ? [`      ${firstInstall}`] : []),
      '      runtime permissions:',
      ...runtime.map((permission) => `        ${permission}: granted=${app.granted.has(permission)}`),
    ]),
  ])
}
