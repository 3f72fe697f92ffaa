import { type Config, type Context, DroidDeckError, loadConfig, personAt, Services } from '@droiddeck/core'
import { Simulator } from '@droiddeck/simulator'
import manifest from '../../../package.json' with { type: 'json' }

export const VERSION: string = manifest.version

/** The flags that every command takes. */
export interface SharedFlags {
  config?: string
  dataDir?: string
  demo?: boolean
}

export function configFrom({ config, dataDir, demo }: SharedFlags): Promise<Config> {
  return loadConfig(config, { dataDir, demo }, process.env)
}

/** Runs core, and the demo device beside it, for as long as `work` takes. */
export async function withCore<Result>(
  config: Config,
  staysRunning: boolean,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const simulator = await Simulator.start()
  const services = new Services({ config, env: process.env, demoServer: simulator.address, staysRunning })
  try {
    return await work({
      services,
      caller: personAt(staysRunning ? 'panel' : 'terminal', process.cwd(), config.defaultSerial),
    })
  } finally {
    await services.close()
    await simulator.close()
  }
}

/** Aborts at the first Ctrl-C or SIGTERM. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(name, () => controller.abort(new DroidDeckError('CANCELLED', `The call was cancelled by ${name}.`)))
  }
  return controller.signal
}
