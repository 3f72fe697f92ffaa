// The backend speaks English. These put what it says into the user's language.
import type { Operation } from '@droiddeck/core'
import i18next from 'i18next'
import type { Phrasebook } from './phrasebook.ts'

/** One is an eighth of the first page's size, so it is fetched only when there is something to translate. */
const PHRASEBOOKS: Record<string, () => Promise<{ phrasebook: Phrasebook }>> = {
  zh: () => import('./zh/backend/index.ts'),
}

/** null while it is on its way, and if it cannot be fetched. */
const fetched = new Map<string, Phrasebook | null>()

function phrasebook(): Phrasebook | null {
  const { language } = i18next
  if (!fetched.has(language)) {
    fetched.set(language, null)
    PHRASEBOOKS[language]?.().then((loaded) => {
      fetched.set(language, loaded.phrasebook)
      // Draws again whatever uses useTranslation.
      i18next.emit('languageChanged', i18next.language)
    }, console.error)
  }
  return fetched.get(language) ?? null
}

/** An error, a finding or advice. Like the others here, it is for a component to call as it renders. */
export const messageText = (english: string): string => phrasebook()?.message(english) ?? english

/** The summary of a note in the ledger is its writer's own words. */
export function operationText({ summary, effect }: { summary: string; effect?: Operation['effect'] }): string {
  return (effect === 'note' ? null : phrasebook()?.operation(summary)) ?? summary
}

export const reviewLabel = (label: string): string => phrasebook()?.label(label) ?? label

export const reviewValue = (label: string, value: string): string => phrasebook()?.value(label, value) ?? value

/** The label of a state or a kind. One that has none, such as adb's `recovery`, is shown as it is spelt. */
export function labelOf(group: string, value: string): string {
  const label: unknown = i18next.getResource(i18next.language, 'translation', `${group}.${value}`)
  return typeof label === 'string' ? label : value
}
