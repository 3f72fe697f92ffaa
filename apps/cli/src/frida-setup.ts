import { installFrida } from '@droiddeck/core'
import { configFrom, interruption, type SharedFlags } from './runtime.ts'

export async function fridaSetup(version: string, flags: SharedFlags): Promise<void> {
  const { dataDir, frida } = await configFrom(flags)
  const installed = await installFrida(dataDir, version, process.env, interruption())
  console.log(`Frida ${installed} is installed in ${dataDir}. The device needs a frida-server of that version.`)
  const overriding = frida.backend === 'python' ? 'backend: python' : frida.modulePath && 'modulePath'
  if (overriding) console.error(`It is not used while the config has ${overriding}.`)
}
