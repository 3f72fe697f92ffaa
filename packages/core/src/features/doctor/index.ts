export { checkDevice } from './check-device.ts'
export { deviceReportText } from './describe.ts'
export { doctorFeature } from './feature.ts'
