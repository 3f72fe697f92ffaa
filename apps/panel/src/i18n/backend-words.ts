// The backend speaks English. These put what it says into the user's language, as far as it is keyed.
import i18next from 'i18next'

const ownText = (key: string): unknown => i18next.getResource(i18next.language, 'translation', key)

/** The label of a state or a kind. One that has none, such as adb's `recovery`, is shown as it is spelt. */
export function labelOf(group: string, value: string): string {
  const label = ownText(`${group}.${value}`)
  return typeof label === 'string' ? label : value
}

/** A sentence of the backend's, after the line that this language has for its error code or device state, if any. */
export function withLead(key: string | null, sentence: string): string {
  const lead = ownText(`leads.${key?.replace(/_\d+$/, '')}`)
  return typeof lead === 'string' ? `${lead} ${sentence}` : sentence
}
