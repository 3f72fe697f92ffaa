import type { LogBuffer } from '../log/buffers.ts'

const selectBuffers = (buffers: readonly LogBuffer[]): string[] => buffers.flatMap((buffer) => ['-b', buffer])

export const logCommands = {
  eventTags: ['cat', '/system/etc/event-log-tags'],

  /** `after` is in milliseconds, or 0 for all. Its fraction is always written, since logcat reads a whole number as a count. */
  readLog: (buffers: readonly LogBuffer[], mode: 'dump' | 'follow', after: number): string[] => [
    ...['logcat', '-B', ...selectBuffers(buffers)],
    ...(mode === 'dump' ? ['-d'] : []),
    ...(after <= 0 ? [] : ['-T', (after / 1000).toFixed(3)]),
  ],

  logStatistics: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-S'],
  clearLog: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-c'],
} as const
