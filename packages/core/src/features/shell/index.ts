export { shellFeature } from './feature.ts'
export { shellRouter } from './procedures.ts'
export type { TerminalSummary } from './terminal.ts'
