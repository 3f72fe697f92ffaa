export { issuesFeature } from './feature.ts'
export { issuesRouter } from './procedures.ts'
