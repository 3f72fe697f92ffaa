export { excerptAround, firstAndLastOfEachIssue } from './excerpt.ts'
export { storiesFeature } from './feature.ts'
export { Stories } from './service.ts'
export { AFTER_MS, BEFORE_MS, type Story } from './story.ts'
