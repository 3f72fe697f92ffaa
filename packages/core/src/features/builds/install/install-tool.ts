import { basename } from 'node:path'
import { formatBytes, type PackageDetails } from '@droiddeck/android'
import { type Message, sentences } from '@droiddeck/messages'
import { z } from 'zod'
import type { Call } from '../../../kernel/calls/tool.ts'
import type { Work } from '../../../kernel/calls/work.ts'
import { nothingChanged, toDroidDeckError } from '../../../kernel/error.ts'
import { withoutStagingFolders } from '../../../kernel/host-files/staged-paths.ts'
import { refusedWith } from '../../../kernel/input/schema-message.ts'
import { hostPath, hostPathParameter } from '../../../kernel/policy/host-files.ts'
import type { Review } from '../../../kernel/policy/review.ts'
import { listText } from '../../../kernel/text-form.ts'
import { readPackage, resolveUser, userName, userParameter, versionText } from '../../apps/index.ts'
import { type Device, serialParameter } from '../../devices/index.ts'
import { devicePathParameter } from '../../files/index.ts'
import { copyFromDevice, copyFromHost } from '../apks/copies.ts'
import { buildOf } from '../apks/read-apks.ts'
import type { Build, FileCopy } from '../build.ts'
import { buildParams, buildText, type NowInstalled, summaryOf } from '../describe.ts'
import { type BuildsServices, deviceTool } from '../feature.ts'
import { installedBuild, requireKey } from '../on-device.ts'
import { messages } from './messages.ts'
import { installBuild, readBack } from './session.ts'

/** These failures to copy the old build are no reason to hold the new one back. A full disk on this computer is. */
const NOT_COPYABLE = ['DEVICE_FILE_FAILED', 'DEVICE_FILE_NOT_FOUND', 'APK_INVALID']

const parameters = z
  .strictObject({
    serial: serialParameter,
    apk: z
      .union([hostPathParameter, z.array(hostPathParameter).min(1).max(200)], refusedWith(messages.notAPathList()))
      .optional()
      .describe('On this computer: an APK, or a base APK and its splits.'),
    path: devicePathParameter.optional().describe('An APK on the device, in place of apk.'),
    reinstall: z.boolean().default(true).describe('Replace the app if it is installed, and keep its data.'),
    downgrade: z
      .boolean()
      .default(false)
      .describe('Allow a lower version code. Android does for debuggable apps only.'),
    grantPermissions: z.boolean().default(false).describe('Grant all its runtime permissions.'),
    mapping: hostPathParameter.optional().describe("This build's R8 mapping file, which is kept with it."),
    user: userParameter,
  })
  .refine(({ apk, path }) => (apk === undefined) !== (path === undefined), refusedWith(messages.apkOrPath()))

type InstallCall = Call<z.output<typeof parameters>, BuildsServices> & { device: Device }

interface Install {
  build: Build
  mapping: FileCopy | null
  user: number | null
  installed: PackageDetails | null
  /** False if the device did not say whether it has the app. */
  isKnown: boolean
}

export interface Installed extends NowInstalled {
  warnings: Message[]
}

async function prepare(call: InstallCall): Promise<Install> {
  const { device, input, caller, signal } = call
  const user = await resolveUser(device, input.user, signal)
  const sources = [input.apk ?? []].flat().map((path) => hostPath(caller, path))
  const hint = (cause: unknown): never => {
    const isMissing = toDroidDeckError(cause).code === 'DEVICE_FILE_NOT_FOUND'
    throw isMissing ? nothingChanged(cause, messages.giveApk()) : cause
  }
  const copies = await (input.path
    ? copyFromDevice(device, [input.path], call).catch(hint)
    : copyFromHost(sources, call))
  const build = await buildOf(copies.map((copy) => ({ ...copy, source: withoutStagingFolders(copy.source) })))
  const [mapping = null] = input.mapping ? await copyFromHost([hostPath(caller, input.mapping)], call) : []
  // If the package service is down, the install says so itself.
  const installed = await readPackage(device, build.package, user, signal).catch((error) =>
    toDroidDeckError(error).code === 'APP_FAILED' ? undefined : Promise.reject(error),
  )
  return {
    build,
    mapping,
    user,
    installed: installed?.users.length ? installed : null,
    isKnown: installed !== undefined,
  }
}

function reviewOf({ input }: InstallCall, { build, mapping, user, installed, isKnown }: Install): Review {
  const fileLine = ({ source, bytes, sha256 }: FileCopy): string =>
    `${source} (${formatBytes(bytes)}, SHA-256 ${sha256})`
  const isOlder = (installed?.versionCode ?? 0) > (build.versionCode ?? Number.POSITIVE_INFINITY)
  const options = [
    ...(isOlder && !input.downgrade ? [messages.forbiddenDowngrade()] : []),
    ...(input.downgrade ? [messages.allowsDowngrade()] : []),
    ...(input.grantPermissions ? [messages.grantsPermissions()] : []),
  ]
  const nothingReplaced = isKnown ? messages.replacesNothing() : messages.replacesUnknown()
  return {
    details: [
      {
        label: input.path ? messages.fromDeviceLabel() : messages.fromComputerLabel(),
        values: build.files.map(fileLine),
      },
      ...(mapping ? [{ label: messages.mappingLabel(), values: [fileLine(mapping)] }] : []),
      { label: messages.userLabel(), values: [userName(user)] },
      ...(options.length > 0 ? [{ label: messages.optionsLabel(), values: options }] : []),
      { label: messages.replacesLabel(), values: [installed ? versionText(installed) : nothingReplaced] },
    ],
    loss: installed && messages.installLoss(),
  }
}

async function install(
  call: InstallCall,
  { build, mapping, user, installed, isKnown }: Install,
  work: Work,
): Promise<Installed> {
  const { device, input, services } = call
  const key = requireKey(call, device)
  const warnings = isKnown ? [] : [messages.oldBuildUnknown()]
  const replaced = await installedBuild(call, device, installed, work).catch((cause) => {
    const { code, wording } = toDroidDeckError(cause)
    if (!NOT_COPYABLE.includes(code)) throw nothingChanged(cause, messages.nothingInstalled())
    warnings.push(sentences(messages.oldBuildNotCopied(), wording))
    return null
  })
  if (replaced) services.builds.noteCurrent(key, replaced, 'found')

  await installBuild(call, device, build, { ...input, user }, work)
  work.done(messages.reportedInstalled())
  const remember = (origin: 'installed' | 'found', versionName: string | null): void => {
    try {
      services.builds.noteCurrent(key, { ...build, versionName }, origin, mapping)
      services.builds.evict()
    } catch (error) {
      warnings.push(sentences(messages.missingFromHistory(), toDroidDeckError(error).wording))
    }
  }
  remember('installed', build.versionName)
  const details = await readBack(device, build, user, work.signal)
  if (!details) warnings.push(messages.versionNotRead())
  const { versionCode = null, versionName = null } = details ?? {}
  if (build.versionName === null && versionName !== null) remember('found', versionName)
  return {
    package: build.package,
    versionCode,
    versionName,
    user,
    build: build.id,
    replaced: replaced && summaryOf(replaced),
    warnings,
  }
}

export const installTool = deviceTool({
  name: 'adb_install',
  description:
    'Installs an APK or a set of splits. It keeps a copy, and one of the build it replaces, for a rollback with adb_operation_ledger.',
  input: parameters,
  effect: 'change',
  action({ apk, path }) {
    const files = [apk ?? path ?? ''].flat().map((file) => basename(file))
    return { name: 'install', summary: messages.installFiles({ files: files.join(', ') }) }
  },
  async plan(call) {
    const prepared = await prepare(call)
    const { build, user } = prepared
    const { reinstall, downgrade, grantPermissions } = call.input
    return {
      package: build.package,
      action: {
        name: 'install',
        params: { package: build.package, build: build.id, user, reinstall, downgrade, grantPermissions },
        summary: messages.installBuild({ package: build.package, ...buildParams(build) }),
      },
      review: () => reviewOf(call, prepared),
      run: (work) => call.services.builds.exclusively(call.device, build.package, () => install(call, prepared, work)),
      ending: ({ replaced, warnings }: Installed) => ({
        outcome: 'ok',
        build: build.id,
        message: sentences(
          messages.installedFrom({ source: build.files[0]?.source ?? '' }),
          replaced && messages.replaced(buildParams(replaced)),
          ...warnings,
        ),
      }),
    }
  },
  text(result, context) {
    const replaced = result.replaced ? ` It replaced ${buildText(result.replaced)}.` : ''
    const conclusion = `Installed ${result.package} ${buildText({ ...result, id: result.build })}, for ${userName(result.user)}.`
    return listText(conclusion + replaced, result.warnings.map(String), context)
  },
})
