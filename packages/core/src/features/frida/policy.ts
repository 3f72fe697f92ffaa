// What Frida's config lets anyone do, be it a person or an agent.

import type { FridaApplication, FridaProcess } from '@droiddeck/frida'
import { type Message, sentences } from '@droiddeck/messages'
import { matchesPattern } from '../../kernel/policy/policy.ts'
import { Refusal } from '../../kernel/policy/refusal.ts'
import type { FridaConfig } from '../../settings/frida.ts'
import { messages } from './messages.ts'

const PROFILES: readonly FridaConfig['capabilityProfile'][] = ['discovery', 'templates', 'full']
/** Such a pattern is meant for application ids, and any app can give itself a label that looks like one. */
const FOR_IDS = /\.[\w*]/

export const refusal = (why: Message): Refusal =>
  new Refusal('denied-by-config', 'POLICY_DENIED', sentences(why, messages.nothingRan()))

export function requireProfile(
  { capabilityProfile: profile }: FridaConfig,
  needed: 'templates' | 'full',
  what: Message,
): void {
  if (PROFILES.indexOf(profile) >= PROFILES.indexOf(needed)) return
  throw refusal(messages.needsProfile({ what, needed, profile }))
}

export function requireAllowKill({ allowKill }: FridaConfig, why: Message): void {
  if (!allowKill) throw refusal(why)
}

/** The apps that run in a process. */
export function applicationsOf(process: FridaProcess, apps: readonly FridaApplication[]): string[] {
  const byPid = apps.filter(({ pid }) => pid === process.pid).map(({ identifier }) => identifier)
  return [...new Set([...process.applications, ...byPid])]
}

/** `apps` are all that the device lists, among which a label has to be the only one. */
export function isAppAllowed(
  { targetAllowlist }: FridaConfig,
  identifier: string,
  apps: readonly FridaApplication[],
): boolean {
  const label = apps.find((app) => app.identifier === identifier)?.name
  const isOwnLabel = label !== undefined && apps.every((app) => app.name !== label || app.identifier === identifier)
  const allows = (pattern: string): boolean =>
    matchesPattern(pattern, identifier) || (isOwnLabel && !FOR_IDS.test(pattern) && matchesPattern(pattern, label))
  return targetAllowlist.length === 0 || targetAllowlist.some(allows)
}

export function isNameAllowed({ targetAllowlist }: FridaConfig, name: string): boolean {
  return targetAllowlist.length === 0 || targetAllowlist.some((pattern) => matchesPattern(pattern, name))
}

/** A script reaches every app in its process, so each has to be allowed. */
export function isProcessAllowed(
  config: FridaConfig,
  process: FridaProcess,
  apps: readonly FridaApplication[],
): boolean {
  const identifiers = applicationsOf(process, apps)
  return identifiers[0]
    ? identifiers.every((identifier) => isAppAllowed(config, identifier, apps))
    : isNameAllowed(config, process.name)
}

export const notAllowed = (target: string): Refusal => refusal(messages.notInAllowlist({ target }))
