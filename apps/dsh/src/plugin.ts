// DSH's row `droiddeck`. A bad config, a missing service or an unhandled rejection would each take all of DSH down.
import { crashAnalysisSkill, DroidDeckError, errorText } from '@droiddeck/core'
import { Agents } from './agents.ts'
import { ProfileFaults } from './faults.ts'
import { type Host, warn } from './host.ts'
import { androidPlugins } from './profile.ts'
import { Runtime } from './runtime.ts'
import { registerTools } from './tools.ts'
import { mountWeb } from './web.ts'

export const name = 'droiddeck'
export const inject = ['tools']

async function reporting(what: string, work: () => unknown): Promise<void> {
  try {
    await work()
  } catch (error) {
    warn(`${what} did not start. ${errorText(error)}`)
  }
}

function offerToAgents(host: Host, runtime: Runtime, faults: ProfileFaults): void {
  registerTools({ host, runtime, faults, agents: new Agents(host, runtime) })
  for (const message of faults.messages) warn(message.english)
  host.inject(['skills'], ({ skills }) =>
    reporting('the skill', () => skills.register({ ...crashAnalysisSkill, source: 'runtime' })),
  )
}

export async function apply(host: Host, row: unknown): Promise<void> {
  await reporting('the plugin', () => {
    const runtime = new Runtime(host, row)
    const faults = new ProfileFaults(host)
    if (runtime.config instanceof DroidDeckError) warn(`${runtime.config.message} Its tools fail until that is mended.`)
    host.effect(() => () => runtime.close().catch((error: unknown) => warn(errorText(error))))
    host.inject(['webServer', 'connection'], (web) =>
      reporting('the Devices tab', () => mountWeb(web, runtime, faults)),
    )
    if (androidPlugins(host).length === 0) return offerToAgents(host, runtime, faults)
    // A plugin that finds a tool's name taken throws, and DSH then does not boot, so ours go last. The loader waits for
    // this function, which therefore cannot wait for the loader.
    void Promise.allSettled([host.get('loader')?.await()]).then(() =>
      reporting('the plugin', () => offerToAgents(host, runtime, faults)),
    )
  })
}
