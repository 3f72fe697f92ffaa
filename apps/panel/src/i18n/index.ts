import i18next from 'i18next'
import { initReactI18next } from 'react-i18next'
import { dshLook, onLookChange } from '../backend/dsh-page.ts'
import { en } from './en/index.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en }
  }
}

/** A language other than English is fetched when it is wanted. */
const LANGUAGES: Record<string, () => Promise<object>> = { zh: async () => (await import('./zh/index.ts')).zh }

/** DSH's inside DSH, and else the browser's. */
async function followLanguage(): Promise<void> {
  const wanted = (): string => (dshLook()?.language ?? navigator.language).replace(/-.*/, '')
  const language = wanted()
  // If it cannot be fetched, English is better than nothing.
  const texts = Object.hasOwn(LANGUAGES, language) ? await LANGUAGES[language]?.().catch(() => null) : null
  if (texts) i18next.addResourceBundle(language, 'translation', texts)
  if (language !== wanted()) return
  await i18next.changeLanguage(texts ? language : 'en')
  document.documentElement.lang = texts ? language : 'en'
}

export async function loadLanguage(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources: { en: { translation: en } },
    lng: 'en',
    fallbackLng: 'en',
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  })
  onLookChange(() => void followLanguage())
  await followLanguage()
}
