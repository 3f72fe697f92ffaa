export { type ApkOptions, makeApk } from './apk.ts'
export { SimulatedDevice } from './device.ts'
export { Simulator } from './server.ts'
