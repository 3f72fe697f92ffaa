import type { ErrorCode } from '@droiddeck/core'

/** What another language puts before the backend's English: a line for each error code, and for some device states. */
export type Leads = Record<Exclude<ErrorCode, `ADB_EXIT_${number}`> | 'ADB_EXIT' | 'gap', string> &
  Record<string, string>

/** The shape of another language: every key of the English, except the singular forms, which not all languages have. */
export type Translation<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Translation<English[Key]>
}
