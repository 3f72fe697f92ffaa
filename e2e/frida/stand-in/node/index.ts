// The real JavaScript layer of the frida package, which gets everything native from one call to `bindings`.
import { createRequire, Module } from 'node:module'
import { pathToFileURL } from 'node:url'
import { binding } from './binding.ts'

const real = createRequire(new URL('../../../../packages/frida/', import.meta.url)).resolve('frida')
const require = createRequire(real)
const path = require.resolve('bindings')
require.cache[path] = Object.assign(new Module(path), { exports: () => binding, loaded: true })

export const { DeviceManager, Cancellable } = await import(pathToFileURL(real).href)
