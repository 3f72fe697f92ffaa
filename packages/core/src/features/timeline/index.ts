export { timelineFeature } from './feature.ts'
export { timelineRouter } from './procedures.ts'
export type { TimelineEvent, TimelineView } from './view.ts'
