import i18next from 'i18next'
import { initReactI18next } from 'react-i18next'
import { dshLook } from '../backend/dsh-page.ts'
import { onPreferenceChange, preference, setPreference, usePreference } from '../ui/preference.ts'
import { en } from './en/index.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en }
  }
}

/** Each is named in itself. One other than English is fetched when it is wanted. */
export const LANGUAGES = [
  { id: 'en', name: 'English', load: async () => en },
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
  if (id === i18next.language) return
  // If it cannot be fetched, English is better than nothing.
  const texts = await load().catch(() => null)
  if (!texts || id !== wantedLanguage().id) return
  i18next.addResourceBundle(id, 'translation', texts)
  await i18next.changeLanguage(id)
  document.documentElement.lang = id
}

export async function loadLanguage(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources: { en: { translation: en } },
    lng: 'en',
    fallbackLng: 'en',
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  })
  for (const onChange of [dshLook.subscribe, onPreferenceChange]) onChange(() => void followLanguage())
  await followLanguage()
}
