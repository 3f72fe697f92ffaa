import type { Plan } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { readPackage } from '../apps/index.ts'
import { type BuildSummary, buildText, summaryOf } from './describe.ts'
import { type BuildCall, findNamed } from './named-build.ts'
import { installedBuild } from './on-device.ts'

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
  if (!build)
    throw new DroidDeckError('PACKAGE_NOT_FOUND', `${name} is not installed. To mark an earlier build, give its id.`)
  if (named && !services.builds.vault.get(named.id)) {
    throw new DroidDeckError(
      'BUILD_NOT_FOUND',
      `The copy of ${buildText(named)} is no longer kept. Install it again, and then mark it.`,
    )
  }
  return {
    package: name,
    summary: `Mark ${name} ${buildText(build)} as good`,
    review: () => ({ details: [{ label: 'Means', values: ['A rollback from a later build goes back to this one.'] }] }),
    async run() {
      if (onDevice) services.builds.noteCurrent(key, onDevice, 'found')
      services.builds.history.setGood(key, build.id, true)
      services.builds.evict()
      return { command: 'mark-good', package: name, build: summaryOf(build) }
    },
    ending: () => ({ outcome: 'ok', build: build.id }),
  }
}
