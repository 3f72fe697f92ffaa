import { t } from 'i18next'

/** `link` is a signed one, as a procedure gives it. It needs no token, so it also serves as a `src`. */
export async function fetchArtifact(link: string): Promise<Blob> {
  const response = await fetch(new URL(link, document.baseURI))
  if (!response.ok) throw new Error(t('connection.noAnswer', { detail: `HTTP ${response.status}` }))
  return response.blob()
}
