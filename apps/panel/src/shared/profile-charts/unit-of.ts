import { UNITS } from './tracks.ts'

/** The name of a snapshot's field ends in its unit. */
export function unitOf(field: string): (value: number) => string {
  if (field.endsWith('Kb')) return UNITS.megabytes
  if (field.endsWith('Ms')) return UNITS.milliseconds
  return field.endsWith('C') ? UNITS.celsius : /percent$/i.test(field) ? UNITS.percent : UNITS.plain
}
