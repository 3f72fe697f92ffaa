import i18next from 'i18next'

/** A time in the browser's zone, in the log's format, which is the same in every language. Today's date is left out. */
export function formatMoment(iso: string): string {
  const date = new Date(iso)
  if (Number.isNaN(date.getTime())) return iso
  const local = localTime(date)
  return date.toDateString() === new Date().toDateString() ? local.slice(11, 19) : local.slice(0, 16)
}

/** `2026-03-01 14:05:09.123`, in the browser's zone. */
export function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 23).replace('T', ' ')
}

/** The name with the current time, as a file name that is valid on any system. */
export function stampedName(name: string): string {
  const stamp = localTime(new Date()).slice(0, 19).replaceAll(':', '').replace(' ', '-')
  return `${name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '_')}-${stamp}`
}

export const formatCount = (count: number): string => count.toLocaleString(i18next.language)
