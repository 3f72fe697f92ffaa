export { timelineFeature } from './feature.ts'
export { timelineRouter } from './procedures.ts'
export { type Note, Notes } from './service.ts'
