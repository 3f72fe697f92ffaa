import i18next from 'i18next'
import { initReactI18next } from 'react-i18next'
import { en } from './en.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en }
  }
}

/** A language is one more file shaped like `en`, listed here. */
const resources = { en: { translation: en } }

export async function loadLanguage(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources,
    lng: navigator.language,
    fallbackLng: 'en',
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  })
  document.documentElement.lang = i18next.resolvedLanguage ?? 'en'
}
