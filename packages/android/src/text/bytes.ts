const UNITS = ['B', 'KB', 'MB', 'GB', 'TB']

/** In powers of 1024, as `df -h` and `ls -h` on a device count. */
export function formatBytes(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10))
  const value = bytes / 1024 ** power
  return `${value.toFixed(power > 0 && value < 10 ? 1 : 0)} ${UNITS[power]}`
}
