/** What Chromium replaces or drops in a download's name without telling the page. */
const CHANGED_BY_BROWSER = /["*/:<>?\\|\p{Cc}\p{Cf}\p{Noncharacter_Code_Point}]|^[\s.~]|[\s.~]$/gu

/** The nearest name that a browser leaves as it is. */
export const savableName = (name: string): string => name.replace(CHANGED_BY_BROWSER, '_')

export function saveFile(content: Blob, name: string): void {
  // A browser adds `.txt` to a name without an extension, unless the content has this type.
  const bytes = new Blob([content], { type: 'application/octet-stream' })
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(bytes), download: name })
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

export const blobOfBase64 = (base64: string): Blob =>
  new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))])
