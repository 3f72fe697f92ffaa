// Starting an activity. Whether the app survives its start is for the launches feature to find out.
import { quoteCommand } from '@droiddeck/adb'
import {
  type ActivityStart,
  API,
  commands,
  isBefore,
  parseActivityStart,
  parseComponents,
  type StartTarget,
} from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'
import { type App, type DeviceUser, requirePackage } from './packages.ts'

const LAUNCHER_CATEGORIES = ['android.intent.category.LAUNCHER', 'android.intent.category.LEANBACK_LAUNCHER']

/** It needs a package, a URL or both. */
export interface StartRequest extends DeviceUser {
  package?: string | undefined
  /** A class of the package. Default: the launcher activity. */
  activity?: string | undefined
  url?: string | undefined
  display?: number | undefined
}

export interface ResolvedStart extends StartRequest {
  target: StartTarget
}

export type StartedActivity = Omit<ActivityStart, 'error'>

async function findLauncher(app: App, signal: AbortSignal): Promise<string> {
  for (const category of LAUNCHER_CATEGORIES) {
    const output = await app.device.runUnchecked(commands.launchers(app.package, app.user, category), signal)
    const found = parseComponents(output)
    // LeakCanary adds a launcher of its own to debug builds.
    const main = found.find((component) => !/leakcanary/i.test(component)) ?? found[0]
    if (main) return main
  }
  throw new DroidDeckError('APP_FAILED', messages.noLauncher({ package: app.package }))
}

async function findTarget(request: StartRequest, signal: AbortSignal): Promise<StartTarget> {
  const { device, user, package: name = '', activity, url } = request
  const app: App = { device, user, package: name }
  if (name) await requirePackage(app, signal)
  const className = activity?.replace(/^.*\//, '').replace(/^[^.]+$/, '.$&')
  const component = className && `${name}/${className}`
  if (url) return { url, within: component || name || null }
  if (component) return { component, isLauncher: false }
  return { component: await findLauncher(app, signal), isLauncher: true }
}

/** Finds what a request would start, and changes nothing. */
export async function resolveStart(request: StartRequest, signal: AbortSignal): Promise<ResolvedStart> {
  if (request.display !== undefined && isBefore(API.android8, request.device.sdk)) {
    throw new DroidDeckError('ARGS_INVALID', messages.displayUnsupported())
  }
  return { ...request, target: await findTarget(request, signal) }
}

/** Waits for the first frame. If the app dies before that, Android can wait until the crash dialog is closed. */
export async function startActivity(start: ResolvedStart, signal: AbortSignal): Promise<StartedActivity> {
  const { device, target, user, display } = start
  const argv = commands.startActivity(target, user, display)
  // adbd logs every command line, and a URL may hold a secret.
  const command = 'url' in target ? commands.fromStdin(quoteCommand(argv)) : argv
  const { error, ...started } = parseActivityStart(await device.runUnchecked(command, signal))
  if (error) throw new DroidDeckError('APP_FAILED', messages.notStarted({ reason: error }))
  return started
}
