// Streaming a build into Android's package installer.

import { quoteCommand } from '@droiddeck/adb'
import {
  commands,
  DRAIN_STDIN,
  firstErrorLine,
  type InstallOptions,
  type PackageDetails,
  parsePackageVerdict,
} from '@droiddeck/android'
import { sentences } from '@droiddeck/messages'
import type { Context } from '../../../kernel/calls/context.ts'
import { byteCounter, type Work } from '../../../kernel/calls/work.ts'
import { DroidDeckError, nothingChanged, toDroidDeckError } from '../../../kernel/error.ts'
import { readChunks } from '../../../kernel/host-files/host-io.ts'
import { readPackage, versionText } from '../../apps/index.ts'
import type { Device, DeviceService } from '../../devices/index.ts'
import { type Build, bytesOf } from '../build.ts'
import { messages } from './messages.ts'
import { InstallRefusal } from './refusal.ts'

const MAX_ANSWER_CHARS = 64 * 1024
const CREATE_GRACE_MS = 3000

function requireSuccess(build: Build, output: string, options?: InstallOptions): void {
  const verdict = parsePackageVerdict(output)
  if (!verdict.isSuccess) throw new InstallRefusal(build.package, verdict.reason, options)
}

/** Sends a file to a command's standard input, and gives what the command printed. */
async function runWithFile(
  device: Device,
  argv: string[],
  path: string,
  work: Work,
  count: (bytes: number) => void,
): Promise<string> {
  const shell = await device.openShell({ command: DRAIN_STDIN + quoteCommand(argv) }, work.signal)
  let output = ''
  let isOver = false
  const ended = shell.drain((_, data) => {
    output = (output + data).slice(0, MAX_ANSWER_CHARS)
  })
  const stop = (): void => {
    isOver = true
  }
  ended.then(stop, stop)
  try {
    for await (const chunk of readChunks(path, work.signal)) {
      // A refusal comes at once, and the rest would only be thrown away.
      if (isOver || /^(Error|Failure|Exception)/m.test(output)) break
      await shell.write(chunk)
      count(chunk.length)
    }
    await shell.closeStdin()
    await ended
    return output
  } finally {
    shell.close()
  }
}

/** A cancel waits a moment for the session's id, since without it the session could not be abandoned. */
async function createSession(device: Device, build: Build, argv: string[], signal: AbortSignal): Promise<string> {
  signal.throwIfAborted()
  const late = new AbortController()
  const giveUp = (): void => void setTimeout(() => late.abort(signal.reason), CREATE_GRACE_MS).unref()
  signal.addEventListener('abort', giveUp)
  const output = await device.runUnchecked(argv, late.signal).finally(() => signal.removeEventListener('abort', giveUp))
  requireSuccess(build, output)
  const session = /^Success.*\[(\d+)\]/m.exec(output)?.[1]
  if (!session) throw new InstallRefusal(build.package, messages.noSession())
  return session
}

/** Whatever fails, the session is abandoned: at once, or when the device is next seen. */
export async function installBuild(
  context: Context<{ devices: DeviceService }>,
  device: Device,
  build: Build,
  options: InstallOptions,
  work: Work,
): Promise<void> {
  const total = bytesOf(build)
  const failBeforeCommit = (cause: unknown): never => {
    throw cause instanceof InstallRefusal ? cause : nothingChanged(cause, messages.nothingInstalled())
  }
  await context.services.devices.leftovers.sweep(device, work.signal)
  // Android may first free space by clearing caches.
  work.progress({ step: 'sending', done: null, total: null })
  const session = await createSession(
    device,
    build,
    commands.createInstall(device.sdk, total, options),
    work.signal,
  ).catch(failBeforeCommit)
  await context.services.devices.leftovers.guard(device, commands.abandonInstall(session), async () => {
    const count = byteCounter(work, 'sending', total)
    for (const [index, { path, bytes }] of build.files.entries()) {
      requireSuccess(
        build,
        await runWithFile(device, commands.writeInstall(session, index, bytes), path, work, count).catch(
          failBeforeCommit,
        ),
      )
    }
    work.progress({ step: 'installing', done: null, total: null })
    const failDuringCommit = (cause: unknown): never => {
      const { code, wording } = toDroidDeckError(cause)
      throw new DroidDeckError(code, sentences(wording, messages.mayBeInstalled()), { cause })
    }
    const output = await device.runUnchecked(commands.commitInstall(session), work.signal).catch(failDuringCommit)
    // Anything else is no verdict: system_server may have died before or after the install.
    if (!/^(Success|Failure|Completed)/m.test(output)) {
      failDuringCommit(new DroidDeckError('DEVICE_LOST', messages.noVerdict({ output: firstErrorLine(output) })))
    }

    requireSuccess(build, output, options)
  })
}

/** The package as the device reports it, or null if its package service does not tell. */
export async function readBack(
  device: Device,
  build: Build,
  user: number | null,
  signal: AbortSignal,
): Promise<PackageDetails | null> {
  let details: PackageDetails | null
  try {
    details = await readPackage(device, build.package, user, signal)
  } catch (error) {
    if (!signal.aborted && ['APP_FAILED', 'TIMEOUT'].includes(toDroidDeckError(error).code)) return null
    throw error
  }
  if (details && details.versionCode === (build.versionCode ?? details.versionCode)) return details
  const reported = { package: build.package, version: versionText(build) }
  const problem = details
    ? messages.hasOtherVersion({ ...reported, found: versionText(details) })
    : messages.hasNoVersion(reported)
  throw new DroidDeckError('INSTALL_FAILED', sentences(problem, messages.otherInstaller()))
}
