export function versionLabel({
  versionName,
  versionCode,
}: {
  versionName: string | null
  versionCode: number | null
}): string {
  return [versionName, versionCode !== null && `(${versionCode})`].filter(Boolean).join(' ') || '?'
}

/** Rebuilds share a version, so a build is named with the start of its hash. */
export function buildLabel(build: Parameters<typeof versionLabel>[0] & { id: string }): string {
  return `${versionLabel(build)} · ${build.id.slice(0, 12)}`
}
