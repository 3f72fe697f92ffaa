// DSH's row `droiddeck`. A bad config, a missing service or an unhandled rejection would each take all of DSH down.
import { crashAnalysisSkill, DroidDeckError, errorText } from '@droiddeck/core'
import { Agents } from './agents.ts'
import { type Host, warn } from './host.ts'
import { replacedPluginsLoaded } from './replaced.ts'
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

export async function apply(host: Host, row: unknown): Promise<void> {
  await reporting('the plugin', async () => {
    await replacedPluginsLoaded(host)
    const runtime = new Runtime(host, row)
    if (runtime.config instanceof DroidDeckError) warn(`${runtime.config.message} Its tools fail until that is mended.`)
    host.effect(() => () => runtime.close().catch((error: unknown) => warn(errorText(error))))
    registerTools({ host, runtime, agents: new Agents(host, runtime) })
    host.inject(['skills'], ({ skills }) =>
      reporting('the skill', () => skills.register({ ...crashAnalysisSkill, source: 'runtime' })),
    )
    host.inject(['webServer', 'connection'], (web) => reporting('the Devices tab', () => mountWeb(web, runtime)))
  })
}
