import type { InstallOptions, PackageDetails } from '@droiddeck/android'
import { type Message, sentences } from '@droiddeck/messages'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { byteCounter, type Work } from '../../../kernel/calls/work.ts'
import { DroidDeckError, nothingChanged } from '../../../kernel/error.ts'
import { sha256Of } from '../../../kernel/host-files/host-io.ts'
import { readPackage, resolveUser, uninstall, userName } from '../../apps/index.ts'
import { type Build, bytesOf } from '../build.ts'
import { type BuildSummary, buildParams, buildText, type NowInstalled, shortId, summaryOf } from '../describe.ts'
import { lastKnownGood, type RollbackTarget } from '../history/history.ts'
import { type BuildCall, findNamed, type NamedBuild } from '../history/named-build.ts'
import { hashOnDevice, installedApks, installedBuild } from '../on-device.ts'
import { messages } from './messages.ts'
import { InstallRefusal } from './refusal.ts'
import { installBuild, readBack } from './session.ts'

type Basis = RollbackTarget['basis'] | 'named' | 'installed'

/** Why a rollback goes where it does: as a phrase, and as the ledger's sentence. */
const BASES: Record<Basis, { phrase: Message; sentence: Message }> = {
  'marked-good': { phrase: messages.basisMarkedGood(), sentence: messages.wasMarkedGood() },
  previous: { phrase: messages.basisPrevious(), sentence: messages.wasPrevious() },
  named: { phrase: messages.basisNamed(), sentence: messages.wasNamed() },
  installed: { phrase: messages.basisInstalled(), sentence: messages.wasInstalled() },
}

const OBSTACLES = { downgrade: messages.notDebuggable(), signature: messages.signedOtherwise() }

export interface RolledBack extends NowInstalled {
  command: 'rollback'
  basis: Basis
  /** The basis in words. */
  reason: Message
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
  { name, history, build }: NamedBuild,
  current: Build | null,
  { isExact, hasUserTheApp }: { isExact: boolean; hasUserTheApp: boolean },
): { build: BuildSummary; basis: Basis } {
  if (isExact && build && build.id === current?.id) return { build, basis: hasUserTheApp ? 'installed' : 'named' }
  const usual = lastKnownGood(history, current?.id ?? null)
  // Naming the install that is on the device asks to undo it.
  const found = build && build.id !== current?.id && build !== usual?.build ? { build, basis: 'named' as const } : usual
  if (found) return found
  throw new DroidDeckError('BUILD_NOT_FOUND', messages.noEarlierBuild({ package: name }))
}

/** A damaged copy must be found before anything is uninstalled for its sake. */
async function checkCopy(build: Build, work: Work): Promise<void> {
  const count = byteCounter(work, 'reading', bytesOf(build))
  for (const { path, sha256 } of build.files) {
    if ((await sha256Of(path, work.signal, count)) === sha256) continue
    throw new DroidDeckError('STORAGE_FAILED', messages.copyDamaged({ ...buildParams(build), path }))
  }
}

/** Gives true if the app had to be uninstalled first. */
async function installTarget(call: BuildCall, rollback: Rollback, work: Work): Promise<boolean> {
  const { target, details, user } = rollback
  const { device, input } = call
  const options: InstallOptions = { user, reinstall: true, downgrade: true, grantPermissions: false }
  const refusal = await installBuild(call, device, target, options, work).then(
    () => null,
    (error) => (error instanceof InstallRefusal && error.obstacle ? error : Promise.reject(error)),
  )
  if (!refusal?.obstacle) return false
  const problem = sentences(
    messages.rollbackRefused({ reason: refusal.reason }),
    OBSTACLES[refusal.obstacle],
    messages.appUntouched(),
  )
  // Uninstalling a system app leaves its factory build, which may be in the way just the same.
  if (details?.system) throw new DroidDeckError('INSTALL_FAILED', sentences(problem, messages.isSystemApp()))
  if (!input.allowDataLoss) throw new DroidDeckError('INSTALL_FAILED', sentences(problem, messages.needsDataLoss()))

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
  work.done(sentences(messages.dataErased(), messages.leftUninstalled({ build: shortId(target.id) })))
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
        () => work.done(sentences(messages.dataErased(), messages.installedAgain(buildParams(former)))),
        () => null,
      )
    throw error
  }
}

/** For a build that another caller has put back meanwhile. */
function unchangedResult({ target, user }: Rollback): RolledBack {
  return {
    command: 'rollback',
    package: target.package,
    versionCode: target.versionCode,
    versionName: target.versionName,
    user,
    build: target.id,
    basis: 'installed',
    reason: BASES.installed.phrase,
    replaced: null,
    dataLost: false,
  }
}

async function rollBack(call: BuildCall, rollback: Rollback, work: Work): Promise<RolledBack> {
  const { device, services } = call
  const { key, target, basis, current, user } = rollback
  await checkCopy(target, work).catch((cause) => {
    throw nothingChanged(cause, messages.appUntouched())
  })
  if (current) services.builds.noteCurrent(key, current, 'found')
  const dataLost = await installTarget(call, rollback, work)
  work.done(sentences(messages.reportedRolledBack(buildParams(target)), dataLost && messages.dataErased()))
  services.builds.noteCurrent(key, target, 'restored')

  const after = await readBack(device, target, user, work.signal)
  // Two builds may share a version code, so that alone does not show that this one is back.
  const id = after && (await hashOnDevice(device, await installedApks(device, after, work.signal), work.signal))
  if (!after || (id !== null && id !== target.id)) {
    throw new DroidDeckError('INSTALL_FAILED', after ? messages.otherBuildAfter() : messages.noVersionAfter())
  }
  services.builds.evict()
  const { versionCode, versionName } = after
  return {
    command: 'rollback',
    package: target.package,
    versionCode,
    versionName,
    user,
    build: target.id,
    basis,
    reason: BASES[basis].phrase,
    replaced: current && summaryOf(current),
    dataLost,
  }
}

function lossOf({ target, basis, current, details }: Rollback, allowDataLoss = false): Message | null {
  if (basis === 'installed') return null
  // An app that was archived, or uninstalled with -k, has no build on the device and has its data still.
  if (details && allowDataLoss) return messages.rollbackDataLoss({ package: target.package })
  return current && messages.rollbackLoss()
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
  const { build, basis } = chooseTarget(named, current, { isExact: input.to !== undefined, hasUserTheApp })
  const target = basis === 'installed' ? current : services.builds.vault.get(build.id)
  if (!target)
    throw new DroidDeckError('BUILD_NOT_FOUND', messages.copyNotKept({ package: name, ...buildParams(build) }))
  const rollback: Rollback = { key, target, basis, current, details, user }
  const isDone = basis === 'installed'
  return {
    package: name,
    action: {
      name: 'rollback',
      params: { package: name, build: build.id, user, allowDataLoss: input.allowDataLoss },
      summary: messages.rollBack({ package: name, ...buildParams(build) }),
    },
    review: () => ({
      details: [
        { label: messages.fromLabel(), values: [current ? buildText(current) : messages.notInstalled()] },
        {
          label: messages.toLabel(),
          values: [messages.targetAndBasis({ target: buildText(build), basis: BASES[basis].phrase })],
        },
        { label: messages.userLabel(), values: [userName(user)] },
      ],
      loss: lossOf(rollback, input.allowDataLoss),
    }),
    run: (work) =>
      services.builds.exclusively(device, name, async () =>
        isDone ? unchangedResult(rollback) : rollBack(call, rollback, work),
      ),
    ending: ({ dataLost }) => ({
      outcome: 'ok',
      build: build.id,
      message: sentences(BASES[basis].sentence, dataLost && messages.dataErased()),
    }),
  }
}
