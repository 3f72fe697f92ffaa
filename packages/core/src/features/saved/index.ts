export { savedFeature } from './feature.ts'
export { type Inspection, inspectFile } from './inspect.ts'
export { savedRouter } from './procedures.ts'
export type { FileSummary } from './service.ts'
