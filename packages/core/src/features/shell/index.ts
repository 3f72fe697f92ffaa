export { shellFeature } from './feature.ts'
export { shellRouter } from './procedures.ts'
