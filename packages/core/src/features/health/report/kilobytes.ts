import { formatBytes } from '@droiddeck/android'

export const kilobytes = (kb: number | null): string => (kb === null ? 'unknown' : formatBytes(kb * 1024))
