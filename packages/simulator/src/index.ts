export { SimulatedDevice } from './device.ts'
export { DEMO_APP } from './script.ts'
export { type SimulatedTransport, Simulator } from './server.ts'
