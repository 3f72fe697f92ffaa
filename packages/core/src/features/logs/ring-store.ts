import type { LogBuffer } from '@droiddeck/android'
import { Pacer } from '../../kernel/async/pacer.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'
import { excerptOf } from './reading/excerpt.ts'
import { follow } from './reading/follow.ts'
import { findGaps } from './reading/gap-lookup.ts'
import { locate } from './reading/locate.ts'
import { readMarked } from './reading/marked-rows.ts'
import { rowPages } from './reading/row-pages.ts'
import { searchConfirmed, searchLog } from './reading/search.ts'
import { statusOf } from './reading/status.ts'
import { subscribe } from './reading/subscription.ts'
import { summarize } from './reading/summary.ts'
import { countEntries, gapsWithin, livesOf, rowsWithin } from './reading/timeline.ts'
import { waitForEntry } from './reading/wait.ts'
import { compileQuery } from './search/compile-query.ts'
import { DeviceLog } from './sources/device-log.ts'
import type { RingLog } from './sources/ring-log.ts'
import type { LogStore, SourceId } from './store/log-store.ts'
import type { Completeness } from './store/status.ts'
import { exportView } from './views/export.ts'
import { OpenViews } from './views/open-views.ts'
import { vocabularyOf } from './views/vocabulary.ts'
import { findHits, readMarkers, readWindow } from './views/window.ts'

const WAITS: Record<Completeness, (log: DeviceLog, signal: AbortSignal) => Promise<void>> = {
  'caught-up': (log, signal) => log.caughtUp(signal),
  settled: (log, signal) => log.settled(signal),
  flushed: (log, signal) => log.flushed(signal),
  confirmed: (log, signal) => log.confirmed(signal),
}

/** Answers from rings in this thread. */
export function ringStore(sources: ReadonlyMap<SourceId, RingLog>, buffers: readonly LogBuffer[]): LogStore {
  const views = new OpenViews(buffers)

  function logOf(source: SourceId): RingLog {
    const log = sources.get(source)
    if (!log) throw new DroidDeckError('DEVICE_NOT_FOUND', messages.closed())
    return log
  }

  function deviceLogOf(source: SourceId): DeviceLog {
    const log = logOf(source)
    if (!(log instanceof DeviceLog)) throw new DroidDeckError('ARGS_INVALID', messages.fileDoesNotGrow())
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

    async check(source, where) {
      logOf(source)
      compileQuery(where, buffers)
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

    async *follow(source, request, signal) {
      yield* follow(deviceLogOf(source), request, buffers, signal)
    },

    waitForEntry: async (source, request, signal, timeUp) =>
      waitForEntry(deviceLogOf(source), request, buffers, { signal, timeUp }),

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

    rowsWithin: async (source, axis) => rowsWithin(logOf(source).ring, axis),

    summary: async (source, request, signal) => summarize(logOf(source).ring, request, signal),

    vocabulary: async (source, signal) => vocabularyOf(logOf(source).ring, buffers, signal),

    async window(source, request, signal) {
      const log = logOf(source)
      return readWindow(log, views.open(log, request.view), request, signal)
    },

    async find(source, request, signal) {
      const log = logOf(source)
      return findHits(log, views.open(log, request.view, request.text), request, signal)
    },

    async markers(source, { view, after }, signal) {
      const log = logOf(source)
      return readMarkers(log, views.open(log, view), after, signal)
    },

    export(source, request, signal) {
      const log = logOf(source)
      return exportView(log, views.open(log, request.view), request, signal)
    },
  }
}
