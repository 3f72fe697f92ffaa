import { reportHook } from './parts/hooking.ts'

interface Options {
  module: string
  export: string
  argumentCount: number
  /** A spawned app has yet to load its own libraries. */
  isSuspended: boolean
}

/** Arguments and results are given as the registers have them. What they point at is never read. */
function hook(module: Module, { export: name, argumentCount }: Options): object {
  const target = `${module.name}!${name}`
  // A hook on a variable would write over the app's data.
  if (module.enumerateExports().some((one) => one.name === name && one.type !== 'function'))
    throw new Error(`${name} is not a function`)
  const address = module.getExportByName(name)
  if (!Process.findRangeByAddress(address)?.protection.includes('x')) throw new Error(`${name} is not a function`)
  Interceptor.attach(address, {
    onEnter(args) {
      this.args = Array.from({ length: argumentCount }, (_, index) => args[index]?.toString())
    },
    onLeave(result) {
      send({ type: 'call', target, threadId: this.threadId, args: this.args, result: result.toString() })
    },
  })
  return { address }
}

rpc.exports = {
  init(options: Options): void {
    const target = `${options.module}!${options.export}`
    const hookNow = (module?: Module): void =>
      reportHook(target, () => hook(module ?? Process.getModuleByName(options.module), options))
    // Observers are there from Frida 16.7.
    if (!options.isSuspended || Process.findModuleByName(options.module) || !Process.attachModuleObserver) hookNow()
    else {
      send({ type: 'waiting', target })
      Process.attachModuleObserver({
        onAdded(module) {
          if (module.name === options.module) hookNow(module)
        },
      })
    }
  },
}
