/** The API level of each release that behaves differently from the one before. */
export const API = {
  android7: 24,
  android8: 26,
  android9: 28,
  android10: 29,
  android11: 30,
  android12: 31,
  android13: 33,
  android14: 34,
  android15: 35,
  android16: 36,
  android17: 37,
} as const

/** A device that does not tell its level is taken for a recent one. */
export const isBefore = (release: number, sdk: number | null): boolean => sdk !== null && sdk < release
