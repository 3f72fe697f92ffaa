/** What lies beyond it is not read. */
export const MAX_REPORT_CHARS = 8 * 1024 * 1024
/** The last line of a report or a message that passed its limit. */
export const CUT_MARK = '[DroidDeck left out the rest, which is over its limit.]'
