import i18next from 'i18next'
import { initReactI18next } from 'react-i18next'
import { dshLook } from '../../dsh/dsh-page.ts'
import { onPreferenceChange, preference, setPreference, usePreference } from '../../ui/state/preference.ts'
import type { Translation } from '../../ui/translation.ts'
import type * as en from './en.ts'
import type * as enLate from './en-late.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en & typeof enLate }
  }
}

interface Language {
  id: string
  /** The language's name in that language. */
  name: string
  /** The type refuses a language that lacks a text. */
  load(): Promise<Translation<typeof en>>
  loadLate(): Promise<Translation<typeof enLate>>
}

/** Only the language in use is fetched. */
export const LANGUAGES = [
  { id: 'en', name: 'English', load: () => import('./en.ts'), loadLate: () => import('./en-late.ts') },
  { id: 'zh', name: '简体中文', load: () => import('./zh.ts'), loadLate: () => import('./zh-late.ts') },
] as const satisfies Language[]

/** `system` means the browser's language. */
export const useChosenLanguage = (): string => usePreference('language')?.split('-')[0] ?? 'system'
export const chooseLanguage = (id: string): void => setPreference('language', id === 'system' ? null : id)

function wantedLanguage(): Language {
  const [wanted] = (dshLook.get()?.language ?? preference('language') ?? navigator.language).split('-')
  return LANGUAGES.find(({ id }) => id === wanted) ?? LANGUAGES[0]
}

let needsLateTexts = false

async function addLateTexts({ id, loadLate }: Language): Promise<void> {
  i18next.addResourceBundle(id, 'translation', await loadLate())
}

/** Gives a tab's script once the texts that the first page lacks are there too. */
export async function withLateTexts<Module>(script: Promise<Module>): Promise<Module> {
  needsLateTexts = true
  const inUse = LANGUAGES.find(({ id }) => id === i18next.language) ?? LANGUAGES[0]
  // The wanted language may be on its way, or may have failed to come.
  const wanted = addLateTexts(wantedLanguage()).catch(() => null)
  const [module] = await Promise.all([script, addLateTexts(inUse), wanted])
  return module
}

async function followLanguage(): Promise<void> {
  const language = wantedLanguage()
  const { id } = language
  if (id === i18next.resolvedLanguage) return
  // If the texts cannot be fetched, the language in use stays.
  const [texts] = await Promise.all([language.load(), needsLateTexts && addLateTexts(language)]).catch(() => [null])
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
  // If the wanted language could not be fetched, English is tried.
  if (!i18next.resolvedLanguage) i18next.addResourceBundle('en', 'translation', await LANGUAGES[0].load())
}
