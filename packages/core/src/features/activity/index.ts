export { activityFeature } from './feature.ts'
export { activityRouter } from './procedures.ts'
