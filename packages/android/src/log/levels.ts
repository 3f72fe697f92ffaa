export const LEVELS = ['V', 'D', 'I', 'W', 'E', 'F'] as const
export type Level = (typeof LEVELS)[number]

// android/log.h: ANDROID_LOG_VERBOSE is 2, and the other levels follow it.
const VERBOSE = 2
const FATAL = 7

export function priorityOf(level: Level): number {
  return LEVELS.indexOf(level) + VERBOSE
}

/** A writer may send any byte as its priority; one outside Android's range becomes the nearest level. */
export function clampPriority(priority: number): number {
  return Math.min(Math.max(priority, VERBOSE), FATAL)
}

export function levelOf(priority: number): Level {
  return LEVELS[clampPriority(priority) - VERBOSE] ?? 'V'
}
