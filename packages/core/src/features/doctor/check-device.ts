// Runs each of DroidDeck's read-only device commands through its parser, to tell what works on a device.
import pLimit from 'p-limit'
import type { Config } from '../../settings/settings.ts'
import type { Device } from '../devices/index.ts'
import type { Check, KnownFacts } from './check.ts'
import { FEATURES, type FeatureId } from './checked-features.ts'
import { CHANGING, CHECKS } from './checks/index.ts'
import type { CommandResult, DeviceReport, FeatureResult, Verdict } from './report.ts'
import { runCheck } from './run-check.ts'

/** dumpsys gives a service 10 s, and then says so. */
const DEADLINE_MS = 12_000
const AT_ONCE = 4
/** A feature gets the first of these that any of its commands has. */
const VERDICT_ORDER: readonly Verdict[] = ['fails', 'not-checked', 'works', 'not-on-this-release']

interface Options {
  config: Pick<Config, 'logBuffers' | 'timeoutMs'>
  droiddeckVersion: string
  /** Whether to run the dumps that thaw frozen apps. */
  mayThaw: boolean
}

function featureResults(results: readonly CommandResult[]): FeatureResult[] {
  return (Object.keys(FEATURES) as FeatureId[]).flatMap((feature) => {
    const own = results.filter((result) => result.feature === feature)
    const verdict = VERDICT_ORDER.find((one) => own.some((result) => result.verdict === one))
    return verdict ? { feature, verdict } : []
  })
}

/** Throws if the device cannot be used or is lost meanwhile, since that says nothing about its commands. */
export async function checkDevice(device: Device, options: Options, signal: AbortSignal): Promise<DeviceReport> {
  const { config, droiddeckVersion, mayThaw } = options
  const { facts, sdk, zone } = device
  if (!facts) throw device.unusable()
  const known: KnownFacts = { sdk, zone, logBuffers: config.logBuffers, mayThaw }
  const deadlineMs = Math.min(DEADLINE_MS, config.timeoutMs)
  const results = new Map<Check, CommandResult>()
  const limit = pLimit(AT_ONCE)
  for (const round of [undefined, 2]) {
    await limit.map(
      CHECKS.filter((check) => check.round === round),
      async (check) => results.set(check, await runCheck(device, check, known, deadlineMs, signal)),
    )
  }
  const commands = [
    ...CHECKS.flatMap((check) => results.get(check) ?? []),
    ...CHANGING.flatMap(({ feature, reason, commands: names }) =>
      names.map((command): CommandResult => ({ command, feature, verdict: 'not-checked', reason })),
    ),
  ]
  const property = (name: string): string | null => facts.properties.get(name) ?? null
  return {
    formatVersion: 1,
    droiddeckVersion,
    device: {
      maker: property('ro.product.manufacturer'),
      model: property('ro.product.model'),
      release: property('ro.build.version.release'),
      sdk,
    },
    features: featureResults(commands),
    commands,
  }
}
