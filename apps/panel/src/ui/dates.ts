const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' })
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

/** In the browser's zone. Today needs no date. */
export function formatMoment(iso: string): string {
  const date = new Date(iso)
  if (Number.isNaN(date.getTime())) return iso
  return (date.toDateString() === new Date().toDateString() ? TIME : DATE_AND_TIME).format(date)
}
