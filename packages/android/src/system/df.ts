export interface Filesystem {
  filesystem: string
  totalKb: number
  usedKb: number
  availableKb: number
  usePercent: number
  /** toybox names the last mount of the same device, which need not be the path that it was asked about. */
  mount: string
}

/** Reads `df -k`. */
export function parseDf(text: string): Filesystem[] {
  const rows = text.matchAll(/^(\S+)\s+(\d{1,15}) +(\d{1,15}) +(\d{1,15}) +(\d{1,15})% +(.*?)\r?$/gm)
  return [...rows].map(([, filesystem = '', total, used, available, percent, mount = '']) => ({
    filesystem,
    totalKb: Number(total),
    usedKb: Number(used),
    availableKb: Number(available),
    usePercent: Number(percent),
    mount,
  }))
}
