export { notesFeature } from './feature.ts'
export { notesRouter } from './procedures.ts'
export { LISTED_NOTES, type Note, type Notes } from './service.ts'
