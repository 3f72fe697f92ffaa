import type { LogBuffer } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { DeviceLog, type ShownLog } from '../device-log.ts'
import { excerptOf } from '../excerpt.ts'
import { searchConfirmed, searchLog } from '../log-search.ts'
import { waitForEntry } from '../log-wait.ts'
import type { Completeness, LogStore, SourceId } from '../store/log-store.ts'
import { countEntries, gapsWithin, livesOf } from '../time-lookup.ts'
import { compileQuery } from './compile-query.ts'
import { findGaps } from './gap-lookup.ts'
import { locate } from './locate.ts'
import { readMarked } from './marked-rows.ts'
import { rowPages } from './row-pages.ts'
import { statusOf } from './status.ts'
import { subscribe } from './subscription.ts'
import { summarize } from './summary.ts'

const WAITS: Record<Completeness, (log: DeviceLog, signal: AbortSignal) => Promise<void>> = {
  'caught-up': (log, signal) => log.caughtUp(signal),
  settled: (log, signal) => log.settled(signal),
  flushed: (log, signal) => log.flushed(signal),
  confirmed: (log, signal) => log.confirmed(signal),
}

/** Answers from rings in this thread. */
export function ringStore(sources: ReadonlyMap<SourceId, ShownLog>, buffers: readonly LogBuffer[]): LogStore {
  function logOf(source: SourceId): ShownLog {
    const log = sources.get(source)
    if (!log) throw new DroidDeckError('DEVICE_NOT_FOUND', 'This log has been closed.')
    return log
  }

  function deviceLogOf(source: SourceId): DeviceLog {
    const log = logOf(source)
    if (!(log instanceof DeviceLog)) throw new DroidDeckError('ARGS_INVALID', 'An opened file gets no new lines.')
    return log
  }

  return {
    status: async (source) => statusOf(logOf(source)),

    async waitUntil(source, completeness, signal) {
      const log = logOf(source)
      if (log instanceof DeviceLog) await WAITS[completeness](log, signal)
      return statusOf(log)
    },

    async seqOf(source, at) {
      const { ring } = logOf(source)
      return 'cursor' in at ? ring.seqOf(at.cursor) : ring.seqLoggedFrom(at.loggedFrom)
    },

    async locate(source, targets, signal) {
      const log = logOf(source)
      const pacer = new Pacer(signal)
      const found = []
      for (const target of targets) {
        found.push(locate(log, target))
        if (pacer.isDue) await pacer.pause()
      }
      return found
    },

    async search(source, { where, fromSeq = 1, limit, take, confirmsNone }, signal) {
      const log = logOf(source)
      const request = { filter: compileQuery(where, buffers), fromSeq, limit, take }
      if (confirmsNone && log instanceof DeviceLog) return searchConfirmed(log, request, signal)
      return searchLog(log, request, signal)
    },

    async *rows(source, { where, fromSeq = 1 }, signal) {
      yield* rowPages(logOf(source), compileQuery(where, buffers), fromSeq, signal)
    },

    waitForEntry: async (source, { where, cursor, loggedFrom }, signal, timeUp) =>
      waitForEntry(
        deviceLogOf(source),
        { ...where, cursor, since: loggedFrom },
        { logBuffers: buffers },
        { signal, timeUp },
      ),

    excerpt: async (source, { crash, beforeMs, afterMs }, signal) =>
      excerptOf(logOf(source), crash, beforeMs, afterMs, signal),

    gaps: async (source, request) => findGaps(logOf(source), request),

    marked: async (source, request) => readMarked(logOf(source), request),

    async *subscribe(source, request, signal) {
      yield* subscribe(logOf(source), request, signal)
    },

    async histogram(source, { buckets, app, ...axis }, signal) {
      const log = logOf(source)
      return { counts: await countEntries(log.ring, axis, buckets, app, signal), gaps: gapsWithin(log, axis) }
    },

    lives: async (source, { apps, now, skewMs }) => livesOf(logOf(source).ring, new Set(apps), now, skewMs),

    summary: async (source, request, signal) => summarize(logOf(source).ring, request, signal),
  }
}
