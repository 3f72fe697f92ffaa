import type { LogBuffer } from '../log/buffers.ts'

const selectBuffers = (buffers: readonly LogBuffer[]): string[] => buffers.flatMap((buffer) => ['-b', buffer])

export const logCommands = {
  eventTags: ['cat', '/system/etc/event-log-tags'],

  dumpLog: (buffers: readonly LogBuffer[]): string[] => ['logcat', '-B', ...selectBuffers(buffers), '-d'],
  tailLog: (buffers: readonly LogBuffer[], entries: number): string[] => [
    ...['logcat', '-B', ...selectBuffers(buffers), '-t', String(entries)],
  ],
  /** By a count and never by a time: from Android 12, a follow that starts later than every entry drops the next ones. */
  followLog: (buffers: readonly LogBuffer[], entriesBack: number): string[] => [
    ...['logcat', '-B', ...selectBuffers(buffers), '-T', String(entriesBack)],
  ],
  /** The messages alone, from the last one on. It ends after `maxEntries`. */
  followLogText: (buffers: readonly LogBuffer[], maxEntries: number): string[] => [
    ...['logcat', ...selectBuffers(buffers), '-v', 'raw', '-T', '1', '-m', String(maxEntries)],
  ],
  logStatistics: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-S'],
  clearLog: (buffers: readonly LogBuffer[]): string[] => ['logcat', ...selectBuffers(buffers), '-c'],
} as const
