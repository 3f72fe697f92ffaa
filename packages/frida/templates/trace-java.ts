import { reportHook } from './parts/hooking.ts'

const MAX_CHARS = 256
const MAX_ELEMENTS = 32

interface Options {
  className: string
  method: string
}

function describe(value: unknown): unknown {
  if (value === undefined || value === null || typeof value === 'boolean' || Number.isFinite(value))
    return value ?? null
  try {
    const { length, $className } = value as { length?: unknown; $className?: string }
    const isArray = typeof value === 'object' && !$className && typeof length === 'number'
    const first = (count: number): unknown[] => Array.from({ length: count }, (_, at) => (value as unknown[])[at])
    const text = isArray
      ? `[${first(Math.min(length, MAX_ELEMENTS)).join(', ')}${length > MAX_ELEMENTS ? `, … ${length} in all` : ''}]`
      : String(value)
    return text.length > MAX_CHARS ? `${text.slice(0, MAX_CHARS)}… (${text.length} characters)` : text
  } catch {
    // Swallows an error in the app's own toString, which must not reach the app.
    return '(cannot be shown)'
  }
}

function hook({ className, method }: Options): object {
  const overloads = Java.use(className)[method]?.overloads
  if (!Array.isArray(overloads)) throw new Error(`${className} has no method ${method}`)
  const targets = overloads.map((overload) => {
    const types = overload.argumentTypes.map((type: { className?: string }) => type.className)
    const target = `${className}.${method}(${types.join(', ')})`
    overload.implementation = function (this: unknown, ...given: unknown[]): unknown {
      const call = { type: 'call', target, threadId: Process.getCurrentThreadId(), args: given.map(describe) }
      try {
        const result = overload.apply(this, given)
        send({ ...call, result: describe(result) })
        return result
      } catch (error) {
        send({ ...call, exception: describe((error as Error).message) })
        throw error
      }
    }
    return target
  })
  return { overloads: targets }
}

rpc.exports = {
  init(options: Options): void {
    const target = `${options.className}.${options.method}`
    if (!Java.available) send({ type: 'hook-failed', target, reason: 'This process has no Java VM' })
    // In a spawned app this runs after the resume, once the app's classes can be loaded.
    else Java.perform(() => reportHook(target, () => hook(options)))
  },
}
