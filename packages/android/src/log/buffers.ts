/** In the order of their ids (android/log.h). */
export const LOG_BUFFERS = ['main', 'radio', 'events', 'system', 'crash', 'stats', 'security', 'kernel'] as const
export type LogBuffer = (typeof LOG_BUFFERS)[number]

export function bufferId(buffer: LogBuffer): number {
  return LOG_BUFFERS.indexOf(buffer)
}

/** events, stats and security hold typed values in place of a tag and a message (logcat/logcat.cpp). */
export function holdsEvents(id: number): boolean {
  return id === 2 || id === 5 || id === 6
}
