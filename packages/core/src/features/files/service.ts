export { devicePathParameter, notOnDevice, withFiles } from './device-tree.ts'
export { place, surveyTarget } from './place.ts'
export { Receiver } from './receiver.ts'
export { Staging } from './staging.ts'
