export { deviceReportText } from './describe.ts'
export { checkDevice } from './service.ts'
