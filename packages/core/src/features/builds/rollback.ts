import type { InstallOptions, PackageDetails } from '@droiddeck/android'
import type { Plan } from '../../kernel/calls/tool.ts'
import { byteCounter, type Work } from '../../kernel/calls/work.ts'
import { DroidDeckError, nothingChanged } from '../../kernel/error.ts'
import { sha256Of } from '../../kernel/host-files/host-io.ts'
import { readPackage, resolveUser, uninstall, userName } from '../apps/index.ts'
import { type Build, bytesOf } from './apk.ts'
import { buildText, type NowInstalled, summaryOf } from './describe.ts'
import { InstallRefusal } from './failures.ts'
import { lastKnownGood, type RollbackTarget } from './history.ts'
import { type BuildCall, findNamed, type Named } from './named-build.ts'
import { hashOnDevice, installedApks, installedBuild } from './on-device.ts'
import { installBuild, readBack } from './session.ts'

type Basis = RollbackTarget['basis'] | 'named' | 'installed'

const BASES: Record<Basis, string> = {
  'marked-good': 'the newest earlier build marked good',
  previous: 'the previous build, since no earlier one is marked good',
  named: 'the build that was asked for',
  installed: 'the build that was installed already, so nothing has changed',
}

const ERASED = 'The app was uninstalled first, and its data is gone.'

const OBSTACLES = {
  downgrade: 'Android installs a lower version code only over a debuggable app, and the installed one is not',
  signature: 'The installed build is signed with another key',
}

export interface RolledBack extends NowInstalled {
  command: 'rollback'
  basis: Basis
  /** The basis in words. */
  reason: string
  /** Whether the app had to be uninstalled first. */
  dataLost: boolean
}

interface Rollback {
  key: number
  target: Build
  basis: Basis
  current: Build | null
  details: PackageDetails | null
  user: number | null
}

function chooseTarget(
  { name, history, build }: Named,
  current: Build | null,
  { isExact, hasUserTheApp }: { isExact: boolean; hasUserTheApp: boolean },
): { id: string; text: string; basis: Basis } {
  if (isExact && build && build.id === current?.id)
    return { id: build.id, text: buildText(build), basis: hasUserTheApp ? 'installed' : 'named' }
  const usual = lastKnownGood(history, current?.id ?? null)
  // Naming the install that is on the device asks to undo it.
  const found = build && build.id !== current?.id && build !== usual?.build ? { build, basis: 'named' as const } : usual
  if (found) return { id: found.build.id, text: buildText(found.build), basis: found.basis }
  const advice = 'Builds are kept when DroidDeck installs or replaces them, or when they are marked good.'
  throw new DroidDeckError('BUILD_NOT_FOUND', `No earlier build of ${name} is known on this device. ${advice}`)
}

/** Before anything is uninstalled for its sake. */
async function checkCopy(build: Build, work: Work): Promise<void> {
  const count = byteCounter(work, 'reading', bytesOf(build))
  for (const { path, sha256 } of build.files) {
    if ((await sha256Of(path, work.signal, count)) === sha256) continue
    throw new DroidDeckError(
      'STORAGE_FAILED',
      `The copy of ${buildText(build)} is damaged: ${path}. Install that build from its source.`,
    )
  }
}

/** Says whether it had to uninstall. */
async function putBack(call: BuildCall, rollback: Rollback, work: Work): Promise<boolean> {
  const { target, details, user } = rollback
  const { device, input } = call
  const options: InstallOptions = { user, reinstall: true, downgrade: true, grantPermissions: false }
  const refusal = await installBuild(call, device, target, options, work).then(
    () => null,
    (error) => (error instanceof InstallRefusal && error.obstacle ? error : Promise.reject(error)),
  )
  if (!refusal?.obstacle) return false
  const explained = (next: string): DroidDeckError =>
    new DroidDeckError(
      'INSTALL_FAILED',
      `Android refused the rollback: ${refusal.reason}. ${OBSTACLES[refusal.obstacle ?? 'downgrade']}. The app is untouched. ${next}`,
    )
  // Uninstalling a system app leaves its factory build, which may be in the way just the same.
  if (details?.system) throw explained('It is a system app: remove its updates in Settings, and try again.')
  if (!input.allowDataLoss)
    throw explained('Going back takes an uninstall, which erases its data: set allowDataLoss for that.')

  work.signal.throwIfAborted()
  await work.toTheEnd((whole) => reinstall(call, rollback, options, whole))
  return true
}

/** If the older build fails too, the one that was there is put back, so that the device is not left without the app. */
async function reinstall(
  call: BuildCall,
  { key, target, current }: Rollback,
  options: InstallOptions,
  work: Work,
): Promise<void> {
  const { device, services } = call
  work.progress({ step: 'finishing', done: null, total: null })
  await uninstall({ device, package: target.package, user: 'all' }, work.signal)
  work.done(`${ERASED} It is not installed now: roll back again with id ${target.id.slice(0, 12)}.`)
  if (current) services.builds.history.setRolledBack(key, current.id)
  try {
    await installBuild(call, device, target, options, work)
  } catch (error) {
    const former = current && services.builds.vault.get(current.id)
    if (!former) throw error
    // The first failure is the one to report.
    await work
      .toTheEnd((again) => installBuild(call, device, former, options, again))
      .then(
        () => work.done(`${ERASED} ${buildText(former)} is installed again.`),
        () => null,
      )
    throw error
  }
}

/** For a build that another caller has put back meanwhile. */
function stay({ target, user }: Rollback): RolledBack {
  return {
    command: 'rollback',
    package: target.package,
    versionCode: target.versionCode,
    versionName: target.versionName,
    user,
    build: target.id,
    basis: 'installed',
    reason: BASES.installed,
    replaced: null,
    dataLost: false,
  }
}

async function rollBack(call: BuildCall, rollback: Rollback, work: Work): Promise<RolledBack> {
  const { device, services } = call
  const { key, target, basis, current, user } = rollback
  await checkCopy(target, work).catch((cause) => {
    throw nothingChanged(cause, 'The app is untouched.')
  })
  if (current) services.builds.noteCurrent(key, current, 'found')
  const dataLost = await putBack(call, rollback, work)
  work.done(`Android had reported ${buildText(target)} installed.${dataLost ? ` ${ERASED}` : ''}`)
  services.builds.noteCurrent(key, target, 'restored')

  const after = await readBack(device, target, user, work.signal)
  // Two builds may share a version code, so that alone does not show that this one is back.
  const id = after && (await hashOnDevice(device, await installedApks(device, after, work.signal), work.signal))
  if (!after || (id !== null && id !== target.id)) {
    const found = after ? 'has another build' : 'does not tell its version'
    throw new DroidDeckError(
      'INSTALL_FAILED',
      `After the rollback, the device ${found}. Check which version it has (adb_app).`,
    )
  }
  services.builds.evict()
  const { versionCode, versionName } = after
  return {
    ...{ command: 'rollback', package: target.package, versionCode, versionName, user, build: target.id },
    ...{ basis, reason: BASES[basis], replaced: current && summaryOf(current), dataLost },
  }
}

export async function planRollback(call: BuildCall): Promise<Plan<RolledBack>> {
  const { device, input, services, signal } = call
  const named = findNamed(call)
  const { key, name } = named
  const user = await resolveUser(device, input.user, signal)
  const details = await readPackage(device, name, user, signal)
  const current = await installedBuild(call, device, details, call)
  // Users share an app's code, so its build may be on the device while this user lacks the app.
  const hasUserTheApp = user === null || (details?.users.includes(user) ?? false)
  const { id, text, basis } = chooseTarget(named, current, { isExact: input.to !== undefined, hasUserTheApp })
  const target = basis === 'installed' ? current : services.builds.vault.get(id)
  if (!target)
    throw new DroidDeckError(
      'BUILD_NOT_FOUND',
      `The copy of ${name} ${text} is no longer kept. Install it from its source.`,
    )
  const rollback: Rollback = { key, target, basis, current, details, user }
  const isDone = basis === 'installed'
  return {
    package: name,
    summary: `Roll ${name} back to ${text}`,
    review: () => ({
      details: [
        { label: 'From', values: [current ? buildText(current) : 'not installed'] },
        { label: 'To', values: [`${text}: ${BASES[basis]}`] },
        { label: 'For', values: [userName(user)] },
      ],
      // An app that was archived, or uninstalled with -k, has no build on the device and has its data still.
      loss: isDone
        ? null
        : details && input.allowDataLoss
          ? `If Android refuses that build, the app is uninstalled first. That erases all of ${name}'s data, and other Android users lose the app.`
          : current && 'What the running app has not saved. Its data stays.',
    }),
    run: (work) =>
      services.builds.alone(device, name, async () => (isDone ? stay(rollback) : rollBack(call, rollback, work))),
    ending: ({ dataLost }) => ({
      outcome: 'ok',
      build: id,
      message: `It is ${BASES[basis]}.${dataLost ? ` ${ERASED}` : ''}`,
    }),
  }
}
