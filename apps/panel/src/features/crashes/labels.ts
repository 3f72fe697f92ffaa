import { messageText } from '../../i18n/backend-words.ts'

/** A class without its package. */
export const shortName = (title: string): string =>
  title.endsWith(' crash') ? messageText(title) : title.slice(title.lastIndexOf('.') + 1)

/** As the device's clock, or the file, had it. */
export const crashTime = (time: string | null): string =>
  time?.replace('T', ' ').replace(/(?<=:\d\d)\.\d+.*/, '') ?? '–'
