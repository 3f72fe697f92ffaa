// Runs one script, with as much of Frida's JavaScript API as the templates and the tests use.
import { writeFileSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { createContext, runInContext, Script } from 'node:vm'
import { parentPort, workerData } from 'node:worker_threads'
import { fakeJava } from './java.ts'

export interface ScriptSetup {
  source: string
  pid: number
  isAndroid: boolean
  hasBuiltInJava: boolean
}

type ToScript = { id: number; op: 'load' | 'unload' | 'ping' } | { op: 'run' } | { op: 'post'; json: string }

type Hook = { onEnter(args: unknown[]): void; onLeave(result: unknown): void }

// A thread that is terminated saves nothing, and the next would have to strip these files' types again.
flushCompileCache()

const { source, pid, isAndroid, hasBuiltInJava }: ScriptSetup = workerData
const emit = (message: object, bytes?: ArrayBuffer | number[] | null): void =>
  parentPort?.postMessage({
    json: JSON.stringify(message),
    data: bytes ? Buffer.from(bytes as ArrayBuffer).toString('base64') : null,
  })
const isBytes = (value: unknown): value is ArrayBuffer => String(value) === '[object ArrayBuffer]'

function reporting(work: () => void): void {
  try {
    work()
  } catch (error) {
    emit({ type: 'error', description: String(error), stack: Object(error).stack?.split('\n').slice(0, 2).join('\n') })
  }
}

const pointer = (value: number): object => ({
  toString: () => `0x${value.toString(16)}`,
  toJSON: () => `0x${value.toString(16)}`,
})
const EXPORTS = ['getppid', 'environ', ...Array.from({ length: 900 }, (_, index) => `function${index}`)].map(
  (name, index) => ({
    name,
    type: name === 'environ' ? 'variable' : 'function',
    address: pointer(0x1000 + index),
  }),
)
const modules = ['app', 'libc.so.6'].map((name) => ({
  name,
  base: pointer(0x1000),
  size: 4096,
  path: `/lib/${name}`,
  enumerateExports: () => EXPORTS,
  getExportByName: (wanted: string) =>
    EXPORTS.find((one) => one.name === wanted)?.address ?? fail(`/lib/${name}: unable to find export '${wanted}'`),
}))

function fail(message: string): never {
  throw new Error(message)
}

const hooks: Hook[] = []
const java = fakeJava(isAndroid)
const log =
  (level: string) =>
  (...words: unknown[]) =>
    emit({ type: 'log', level, payload: words.join(' ') })
const later = (schedule: (work: () => void, ms: number) => unknown) => (work: () => void, ms: number) =>
  schedule(() => reporting(work), ms)
const context = createContext({
  ...(hasBuiltInJava && { Java: java.api }),
  rpc: { exports: {} },
  send: (payload: unknown, bytes?: ArrayBuffer) => emit({ type: 'send', payload }, bytes),
  console: { log: log('info'), warn: log('warning'), error: log('error') },
  setTimeout: later(setTimeout),
  setInterval: later(setInterval),
  clearInterval,
  File: { writeAllText: (path: string, text: string) => writeFileSync(path, text) },
  Script: {
    // The real bridge needs a real VM. It has to parse, and the stand-in's Java takes its place.
    evaluate(name: string, code: string) {
      new Script(code, { filename: name })
      if (code.includes('frida-java-bridge')) context.Java = java.api
    },
  },
  Process: {
    id: pid,
    enumerateModules: () => modules,
    enumerateThreads: () => [{ id: pid, name: 'main', state: 'waiting', context: { pc: pointer(1) } }],
    findModuleByName: (name: string) => modules.find((one) => one.name === name) ?? null,
    getModuleByName: (name: string) =>
      modules.find((one) => one.name === name) ?? fail(`unable to find module '${name}'`),
    findRangeByAddress: () => ({ protection: 'r-x' }),
    getCurrentThreadId: () => pid,
  },
  Interceptor: { attach: (address: object, hook: Hook) => address === EXPORTS[0]?.address && hooks.push(hook) },
})

async function answer([, id, , name, args]: [string, number, string, string, unknown[]]): Promise<void> {
  const reply = (parts: unknown[], bytes?: ArrayBuffer): void =>
    emit({ type: 'send', payload: ['frida:rpc', id, ...parts] }, bytes)
  if (!Object.hasOwn(context.rpc.exports, name)) return reply(['error', `unable to find method '${name}'`])
  try {
    const value = await context.rpc.exports[name](...args, null)
    if (isBytes(value)) reply(['ok', null], value)
    else reply(['ok', value])
  } catch (error) {
    // As in Frida, `throw null` is never answered.
    if (error !== null) reply(['error', Object(error).message, Object(error).name, Object(error).stack, {}])
  }
}

parentPort?.on('message', (message: ToScript) => {
  if (message.op === 'post') void answer(JSON.parse(message.json))
  else if (message.op === 'run') {
    for (const hook of hooks) {
      const call = { threadId: pid }
      hook.onEnter.call(call, [0, 1, 2, 3, 4, 5, 6, 7].map(pointer))
      hook.onLeave.call(call, pointer(1))
    }
    reporting(java.run)
  } else {
    if (message.op === 'load')
      reporting(() => runInContext(source, context, { filename: '/script.js', displayErrors: false }))
    parentPort?.postMessage({ id: message.id })
  }
})
