export { timelineFeature } from './feature.ts'
export { timelineRouter } from './procedures.ts'
