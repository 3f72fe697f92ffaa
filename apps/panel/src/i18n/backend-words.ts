// Puts the backend's messages into the viewer's language. Each brings its own English.
import { Message, type Text } from '@droiddeck/messages'
import i18next from 'i18next'

const NAMESPACE = 'backend'
const TRANSLATIONS: Record<string, () => Promise<{ backendMessages: object }>> = {
  zh: () => import('./zh/backend-messages.ts'),
}
const requested = new Set<string>()

/** A language's templates are a good part of the first page's size, so they are fetched when the first is needed. */
function templateOf(id: string): string | null {
  const { language } = i18next
  if (!requested.has(language)) {
    requested.add(language)
    TRANSLATIONS[language]?.().then(({ backendMessages }) => {
      i18next.addResourceBundle(language, NAMESPACE, backendMessages)
      // Draws again whatever uses useTranslation.
      i18next.emit('languageChanged', i18next.language)
    }, console.error)
  }
  const template: unknown = i18next.getResource(language, NAMESPACE, id)
  return typeof template === 'string' ? template : null
}

/** What the backend said, in the viewer's language. A component calls it as it renders. */
export function messageText(text: Text): string {
  if (typeof text === 'string') return text
  const template = templateOf(text.id)
  if (template === null) return text.english
  const { parts } = text.params
  if (Array.isArray(parts)) return parts.map(messageText).join(template)
  const values = Object.entries(text.params).map(([name, value]) => [
    name,
    value instanceof Message ? messageText(value) : value,
  ])
  return i18next.services.interpolator.interpolate(template, Object.fromEntries(values), i18next.language, {})
}

/** The label of a state or a kind. One that has none, such as adb's `recovery`, is shown as it is spelt. */
export function labelOf(group: string, value: string): string {
  const label: unknown = i18next.getResource(i18next.language, 'translation', `${group}.${value}`)
  return typeof label === 'string' ? label : value
}
