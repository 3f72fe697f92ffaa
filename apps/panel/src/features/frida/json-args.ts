import { t } from 'i18next'

/** `1, "two"`, as between a call's brackets. */
export function parseArgs<Value>(text: string): Value[] {
  try {
    return JSON.parse(`[${text}]`)
  } catch (cause) {
    throw new Error(t('frida.badArguments'), { cause })
  }
}
