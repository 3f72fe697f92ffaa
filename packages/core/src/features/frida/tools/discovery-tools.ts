import { startServerAdvice } from '@droiddeck/frida'
import { type Message, sentences } from '@droiddeck/messages'
import { z } from 'zod'
import type { ErrorCode } from '../../../error-codes.ts'
import { toDroidDeckError } from '../../../kernel/error.ts'
import { listText } from '../../../kernel/text-form.ts'
import { tool } from '../feature.ts'
import { messages } from '../messages.ts'
import { applicationsOf, isAppAllowed, isProcessAllowed } from '../policy.ts'
import { isOwnProcess, readInventory } from '../targets.ts'
import { type Page, pageText } from './describe.ts'
import { FRIDA_RULES } from './tool-rules.ts'

/** No action keeps it before it is known to be an alias, since a caller may give an address. */
export const deviceParameter = z.string().min(1).optional().describe('An alias from frida_list_devices.')

const STATES = {
  FRIDA_SERVER_UNAVAILABLE: 'no-server',
  FRIDA_VERSION_MISMATCH: 'version-mismatch',
  FRIDA_UNAUTHORIZED: 'unauthorized',
  DEVICE_NOT_FOUND: 'not-found',
  TIMEOUT: 'silent',
} as const satisfies Partial<Record<ErrorCode, string>>

interface AliasState {
  state: 'ready' | 'unavailable' | (typeof STATES)[keyof typeof STATES]
  os: string | null
  /** What is wrong, and what to do. */
  diagnosis: Message | null
}

interface Listed {
  /** null for an app that does not run. */
  pid: number | null
  name: string
  /** The application id. */
  identifier: string | null
  /** Whether targetAllowlist lets it be attached to. */
  allowed: boolean
}

export const listDevicesTool = tool({
  name: 'frida_list_devices',
  description: "Lists the Frida device aliases with their state, and what Frida's policy allows.",
  input: z.strictObject({}),
  effect: 'read',
  ...FRIDA_RULES,
  action: () => ({ name: 'list-devices', summary: messages.listDevices() }),
  plan: ({ services: { frida }, caller }) => ({
    async run({ signal }) {
      const { version } = await frida.link.worker(signal)
      const { devices, defaultDevice = devices[0]?.alias, backend, capabilityProfile, allowKill } = frida.config
      const stateOf = (alias: string): Promise<AliasState> =>
        frida.connect(alias, caller, signal).then(
          ({ access, os }) =>
            access === 'jailed'
              ? {
                  state: 'no-server',
                  os,
                  diagnosis: sentences(messages.listingOnly(), startServerAdvice(version)),
                }
              : { state: 'ready', os, diagnosis: null },
          (cause: unknown) => {
            signal.throwIfAborted()
            const { code, wording } = toDroidDeckError(cause)
            return { state: STATES[code as keyof typeof STATES] ?? 'unavailable', os: null, diagnosis: wording }
          },
        )
      const listed = devices.map(async ({ alias, kind }) => ({
        alias,
        kind,
        isDefault: alias === defaultDevice,
        ...(await stateOf(alias)),
      }))
      return { devices: await Promise.all(listed), version, backend, capabilityProfile, allowKill }
    },
  }),
  text({ devices, version, capabilityProfile, allowKill }, context) {
    const may = { discovery: 'listing only', templates: 'templates, and no raw scripts', full: 'raw scripts too' }[
      capabilityProfile
    ]
    const rows = devices.map(
      ({ alias, kind, isDefault, state, os, diagnosis }) =>
        `${alias} (${kind}${isDefault ? ', the default' : ''}): ${[state, os, diagnosis].filter(Boolean).join('. ')}`,
    )
    const head = `Frida ${version}. The profile is ${capabilityProfile}: ${may}. Killing is ${allowKill ? '' : 'not '}allowed.`
    return listText(head, rows, context)
  },
})

export const enumerateTool = tool({
  name: 'frida_enumerate',
  description: "Lists a Frida device's processes or applications.",
  input: z.strictObject({
    device: deviceParameter,
    kind: z.enum(['processes', 'applications']),
    query: z.string().max(500).optional().describe('Part of a name or an application id, or a pid.'),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(100),
  }),
  effect: 'read',
  ...FRIDA_RULES,
  action: ({ kind }) => ({
    name: 'enumerate',
    params: { kind },
    summary: kind === 'processes' ? messages.listProcesses() : messages.listApplications(),
  }),
  plan: ({ services: { frida }, caller, input: { device, kind, query = '', offset, limit } }) => ({
    async run({ signal }): Promise<Page<Listed>> {
      const connection = await frida.connect(device, caller, signal)
      const { link, config } = frida
      const { processes, apps } = await readInventory(link, connection, signal)
      const all: Listed[] =
        kind === 'applications'
          ? apps
              .map((app) => ({ ...app, allowed: isAppAllowed(config, app.identifier, apps) }))
              .sort((a, b) => a.identifier.localeCompare(b.identifier, 'en'))
          : processes
              .map((one) => ({
                pid: one.pid,
                name: one.name,
                identifier: applicationsOf(one, apps)[0] ?? null,
                allowed: !isOwnProcess(connection, one) && isProcessAllowed(config, one, apps),
              }))
              .sort((a, b) => a.pid - b.pid)
      const matching = all.filter(
        ({ pid, name, identifier }) =>
          String(pid ?? '') === query || `${name}\n${identifier ?? ''}`.toLowerCase().includes(query.toLowerCase()),
      )
      const total = matching.length
      return { items: matching.slice(offset, offset + limit), total, offset, limit, truncated: offset + limit < total }
    },
  }),
  text: (page) =>
    pageText(page, ({ pid, name, identifier, allowed }) =>
      [pid ?? 'not running:', name, identifier && `(${identifier})`, !allowed && '[not allowed]']
        .filter((part) => part !== null && part !== false)
        .join(' '),
    ),
})
