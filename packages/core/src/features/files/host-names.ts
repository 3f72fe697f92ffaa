const UNFIT_FOR_WINDOWS = /[<>:"\\|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu

/** Whether a name from a device or a browser is, on this system, one plain step down from a folder. */
export function isHostName(name: string): boolean {
  return isNameOn(process.platform, name)
}

export function isNameOn(platform: NodeJS.Platform, name: string): boolean {
  if (['', '.', '..'].includes(name) || /[/\0]/.test(name) || Buffer.byteLength(name) > 255) return false
  return platform !== 'win32' || !UNFIT_FOR_WINDOWS.test(name)
}
