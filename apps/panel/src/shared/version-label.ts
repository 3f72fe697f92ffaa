export interface Version {
  versionName: string | null
  versionCode: number | null
}

/** The label is empty if neither part is known. */
export function versionLabel({ versionName, versionCode }: Version): string {
  return [versionName, versionCode !== null && `(${versionCode})`].filter(Boolean).join(' ')
}
