export { storageFeature } from './feature.ts'
export { storageRouter } from './procedures.ts'
export { PURGE_KINDS, type PurgePlan, type PurgeRequest, planPurge, purge } from './purge.ts'
