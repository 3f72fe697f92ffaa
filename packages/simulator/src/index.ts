export { SimulatedDevice } from './device.ts'
export { Simulator } from './server.ts'
