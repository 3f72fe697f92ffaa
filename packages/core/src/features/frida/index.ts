export { fridaFeature } from './feature.ts'
export { fridaRouter } from './procedures.ts'
