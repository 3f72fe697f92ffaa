export { Simulator } from './adb/server.ts'
export { makeApk } from './apk.ts'
export { SimulatedDevice } from './device/device.ts'
