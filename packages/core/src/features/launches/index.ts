export { launchesFeature } from './feature.ts'
export { launchesRouter } from './procedures.ts'
