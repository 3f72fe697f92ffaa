export { type PatrolOfAll, withBench } from './bench.ts'
export { healthFeature } from './feature.ts'
export { healthRouter } from './procedures.ts'
export { PATROL_SECTIONS, type SavedReport } from './report/report.ts'
