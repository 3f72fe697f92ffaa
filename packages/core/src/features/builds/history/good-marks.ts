import { z } from 'zod'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { packageParameter, readPackage } from '../../apps/index.ts'
import { type BuildSummary, buildParams, shortId, summaryOf } from '../describe.ts'
import { panelDeviceCall } from '../feature.ts'
import { installedBuild } from '../on-device.ts'
import { messages } from './messages.ts'
import { type BuildCall, findNamed } from './named-build.ts'

export interface Marked {
  command: 'mark-good'
  package: string
  build: BuildSummary
}

/** Without an id it is the build on the device, whoever installed it, and a copy of that is kept from now on. */
export async function planMarkGood(call: BuildCall): Promise<Plan<Marked>> {
  const { device, services, signal } = call
  const { key, name, build: named } = findNamed(call)
  const onDevice = named
    ? null
    : await installedBuild(call, device, await readPackage(device, name, null, signal), call)
  const build = named ?? onDevice
  if (!build) throw new DroidDeckError('PACKAGE_NOT_FOUND', messages.nothingToMark({ package: name }))
  if (named && !services.builds.vault.get(named.id)) {
    throw new DroidDeckError('BUILD_NOT_FOUND', messages.notKept(buildParams(named)))
  }
  return {
    package: name,
    action: {
      name: 'mark-good',
      params: { package: name, build: build.id },
      summary: messages.markGood({ package: name, ...buildParams(build) }),
    },
    review: () => ({ details: [{ label: messages.meaningLabel(), values: [messages.markMeaning()] }] }),
    async run() {
      if (onDevice) services.builds.noteCurrent(key, onDevice, 'found')
      services.builds.history.setGood(key, build.id, true)
      services.builds.evict()
      return { command: 'mark-good', package: name, build: summaryOf(build) }
    },
    ending: () => ({ outcome: 'ok', build: build.id }),
  }
}

/** For a mark that was a mistake. It is filed under the tool that sets marks, and is turned off with that. */
export const unmarkGood = panelDeviceCall({
  name: 'adb_operation_ledger',
  input: z.strictObject({ device: z.string(), package: packageParameter, id: z.hash('sha256') }),
  effect: 'change',
  action: ({ package: name, id }) => ({
    name: 'unmark-good',
    params: { package: name, build: id },
    summary: messages.unmarkGood({ package: name, build: shortId(id) }),
  }),
  plan(call) {
    const { key, name } = findNamed(call)
    return { package: name, run: async () => call.services.builds.history.setGood(key, call.input.id, false) }
  },
})
