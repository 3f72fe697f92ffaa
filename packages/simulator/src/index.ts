export { Simulator } from './adb/server.ts'
export { type ApkOptions, makeApk } from './apk.ts'
export { SimulatedDevice } from './device/device.ts'
