export { fridaFeature } from './feature.ts'
export { fridaRouter } from './procedures.ts'
export { installFrida } from './worker/install.ts'
