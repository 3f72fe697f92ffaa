export { waitsFeature } from './feature.ts'
export { waitsRouter } from './procedures.ts'
