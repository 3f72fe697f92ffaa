export { healthFeature } from './feature.ts'
export { healthRouter } from './procedures.ts'
export type { SavedReport } from './service.ts'
