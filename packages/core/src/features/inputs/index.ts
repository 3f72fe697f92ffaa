export { inputsFeature } from './feature.ts'
export { inputsRouter } from './procedures.ts'
