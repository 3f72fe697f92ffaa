import { setTimeout as sleep } from 'node:timers/promises'
import { attempt, quoteCommand } from '@droiddeck/adb'
import {
  type ActivityStart,
  API,
  CRASH_KIND_NAMES,
  commands,
  isBefore,
  parseActivityStart,
  parseComponents,
  type StartTarget,
} from '@droiddeck/android'
import type { Plan } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { checkStillGranted } from '../../kernel/policy/policy.ts'
import { upward } from '../../kernel/upward.ts'
import { crashGapsSince, crashSince, type DeviceLog, type LoggedCrash } from '../logs/index.ts'
import { type AppCall, requirePackage } from './app-call.ts'
import { userName } from './service.ts'

/** An app that fails in its first screen often does so just after the first frame. */
const WATCH_AFTER_MS = 1000
/** A report comes in several entries, and a native one from two processes. */
const REPORT_MS = 400
const LOOK_EVERY_MS = 100
const BACKLOG_MS = 10_000
const LAUNCHERS = ['android.intent.category.LAUNCHER', 'android.intent.category.LEANBACK_LAUNCHER']

export interface Launch extends Pick<ActivityStart, 'activity' | 'state' | 'startupMs' | 'timedOut' | 'warning'> {
  operation: 'launch'
  package: string | null
  user: number | null
  crash: LoggedCrash | null
  /** False if the log could not be read or has a gap, so that "no crash" is not known. */
  crashWatched: boolean
}

async function targetOf(call: AppCall): Promise<StartTarget> {
  const { device, name, user, signal, input } = call
  if (name) await requirePackage(call)
  const className = input.activity?.replace(/^.*\//, '').replace(/^[^.]+$/, '.$&')
  const component = className && `${name}/${className}`
  if (input.url) return { url: input.url, within: component || name || null }
  if (component) return { component, isLauncher: false }
  for (const category of LAUNCHERS) {
    const found = parseComponents(await device.runUnchecked(commands.launchers(name, user, category), signal))
    // LeakCanary adds a launcher of its own to debug builds.
    const main = found.find((one) => !/leakcanary/i.test(one)) ?? found[0]
    if (main) return { component: main, isLauncher: true }
  }
  throw new DroidDeckError('APP_FAILED', `${name} has no launcher activity. Give activity or url.`)
}

async function launch(call: AppCall, target: StartTarget, log: DeviceLog, signal: AbortSignal): Promise<Launch> {
  const { device, user, input } = call
  // An app can be launched without its log.
  await attempt({ milliseconds: BACKLOG_MS, signals: [signal] }, (limited) => log.caughtUp(limited))
  if (!input.url) checkStillGranted(call, device)
  const [fromSeq, wasLive] = [log.ring.endSeq, log.state === 'live']
  const seen: { start: ActivityStart | null; at: number; failure: unknown } = {
    start: null,
    at: Infinity,
    failure: null,
  }
  // `am start -W` can wait for an app that has died until its dialog is closed, so the log is watched meanwhile.
  const abandon = new AbortController()
  const argv = commands.startActivity(target, user, input.display)
  const command = input.url ? commands.fromStdin(quoteCommand(argv)) : argv
  device.runUnchecked(command, AbortSignal.any([signal, abandon.signal])).then(
    (output) => Object.assign(seen, { start: parseActivityStart(output), at: performance.now() }),
    (failure: unknown) => Object.assign(seen, { failure }),
  )
  const packageName = (): string | null => call.name || seen.start?.activity?.split('/')[0] || null
  const findCrash = (): LoggedCrash | null => crashSince(log, packageName() ?? '', fromSeq)
  let crash: LoggedCrash | null = null
  try {
    while (!crash && performance.now() < seen.at + WATCH_AFTER_MS) {
      await sleep(LOOK_EVERY_MS, null, { signal })
      if (seen.failure) throw seen.failure
      if (seen.start?.error) throw new DroidDeckError('APP_FAILED', `Android did not start it: ${seen.start.error}`)
      crash = findCrash()
    }
    if (!crash) {
      await log.confirmed(signal)
      crash = findCrash()
    }
    if (crash) {
      await sleep(REPORT_MS, null, { signal })
      await log.flushed(signal)
      crash = findCrash()
    }
  } finally {
    abandon.abort()
  }
  if (crash?.kind === 'java' && crash.stack.length === 0)
    crash = await upward(call.services).crashes.withTrace(device, crash, signal)
  const { activity = null, state = null, startupMs = null, timedOut = false, warning = null } = seen.start ?? {}
  const hasCrashLines = call.services.config.logBuffers.includes('crash')
  const isLogWhole = wasLive && crashGapsSince(log, null, fromSeq).length === 0
  const crashWatched = crash !== null || (isLogWhole && hasCrashLines && packageName() !== null)
  return {
    operation: 'launch',
    package: packageName(),
    user,
    activity,
    state,
    startupMs,
    timedOut,
    warning,
    crash,
    crashWatched,
  }
}

export async function planLaunch(call: AppCall): Promise<Plan<Launch>> {
  const { device, user, input, services } = call
  if (input.display !== undefined && isBefore(API.android8, device.sdk)) {
    throw new DroidDeckError('ARGS_INVALID', 'display: choosing one needs Android 8 or later.')
  }
  const target = await targetOf(call)
  const log = services.logs.of(device)
  const what =
    'url' in target ? { label: 'URL', values: [target.url] } : { label: 'Activity', values: [target.component] }
  const where = [userName(user), ...(input.display === undefined ? [] : [`display ${input.display}`])].join(', ')
  const handler = 'url' in target ? [{ label: 'In', values: [target.within ?? 'whichever app takes it'] }] : []
  return {
    review: () => ({
      details: [what, ...handler, { label: 'For', values: [where] }],
      loss: input.url ? 'Not known. A link can make an app pay, send or sign in.' : null,
    }),
    run: ({ signal }) => log.holding(() => launch(call, target, log, signal)),
    ending: ({ crash, startupMs }) =>
      crash
        ? {
            outcome: 'failed',
            message: `It crashed: ${crash.rootCause ?? crash.signal ?? CRASH_KIND_NAMES[crash.kind]}.`,
          }
        : { outcome: 'ok', message: startupMs === null ? null : `Started in ${startupMs} ms.` },
  }
}
