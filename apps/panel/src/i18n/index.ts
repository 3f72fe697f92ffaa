import i18next from 'i18next'
import { initReactI18next } from 'react-i18next'
import { dshLook } from '../backend/dsh-page.ts'
import { onPreferenceChange, preference, setPreference, usePreference } from '../ui/preference.ts'
import type { en } from './en/index.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en }
  }
}

/** Each is named in itself. Only the one in use is fetched, and each is complete by its type. */
export const LANGUAGES = [
  { id: 'en', name: 'English', load: async () => (await import('./en/index.ts')).en },
  { id: 'zh', name: '简体中文', load: async () => (await import('./zh/index.ts')).zh },
] as const

/** `system` is the browser's. */
export const useChosenLanguage = (): string => usePreference('language')?.split('-')[0] ?? 'system'
export const chooseLanguage = (id: string): void => setPreference('language', id === 'system' ? null : id)

function wantedLanguage(): (typeof LANGUAGES)[number] {
  const [wanted] = (dshLook.get()?.language ?? preference('language') ?? navigator.language).split('-')
  return LANGUAGES.find(({ id }) => id === wanted) ?? LANGUAGES[0]
}

async function followLanguage(): Promise<void> {
  const { id, load } = wantedLanguage()
  if (id === i18next.resolvedLanguage) return
  // If it cannot be fetched, the language in use stays.
  const texts = await load().catch(() => null)
  if (!texts || id !== wantedLanguage().id) return
  i18next.addResourceBundle(id, 'translation', texts)
  await i18next.changeLanguage(id)
  document.documentElement.lang = id
}

export async function loadLanguage(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources: {},
    lng: 'en',
    fallbackLng: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  })
  for (const onChange of [dshLook.subscribe, onPreferenceChange]) onChange(() => void followLanguage())
  await followLanguage()
  // English is better than nothing.
  if (!i18next.resolvedLanguage) i18next.addResourceBundle('en', 'translation', await LANGUAGES[0].load())
}
