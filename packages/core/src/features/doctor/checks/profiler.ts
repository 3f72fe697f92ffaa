import {
  API,
  isBefore,
  parseBootTime,
  parseFrameCounters,
  parseFramestats,
  parseGfxinfo,
  parseLayerFrames,
  parseLayerNames,
  parseMeminfo,
  parseOomScore,
  parseProcReading,
  parseRefreshHz,
} from '@droiddeck/android'
import {
  type Answer,
  type Check,
  check,
  type Fields,
  fieldsOf,
  type KnownFacts,
  NotChecked,
  noArguments,
  SYSTEM_UI,
} from '../check.ts'

const NO_PROCESS = new NotChecked('No process was found to ask about.')

/** ActivityManagerService.java turns the freezer off around these dumps, whichever app they are of. */
function appToDump({ sdk, mayThaw, systemUiPid }: KnownFacts): [string] | NotChecked {
  if (!mayThaw && !isBefore(API.android11, sdk))
    return new NotChecked('It would thaw frozen apps for up to 10 minutes. Add --thaw to allow that.')
  return systemUiPid === undefined ? NO_PROCESS : [SYSTEM_UI]
}

const pidToRead = ({ systemUiPid, systemServerPid }: KnownFacts): number | undefined => systemUiPid ?? systemServerPid

function readMeminfo({ text }: Answer): Fields {
  return fieldsOf(parseMeminfo(text), 'pid', 'totalPssKb', 'javaHeapKb', 'nativeHeapKb', 'graphicsKb')
}

export const PROFILER_CHECKS: readonly Check[] = [
  check('readProc', {
    feature: 'cpu',
    round: 2,
    arguments(known) {
      const pid = pidToRead(known)
      return pid === undefined ? NO_PROCESS : [[pid]]
    },
    mayExitWithFailure: true,
    read({ text }) {
      const reading = parseProcReading(text)
      return {
        ...fieldsOf(reading, 'uptimeMs', 'cpu'),
        ...fieldsOf(reading?.processes[0], 'rssKb', 'threads'),
        bootTime: parseBootTime(text),
      }
    },
  }),
  check('oomScore', {
    feature: 'cachedApps',
    releases: { from: API.android11 },
    round: 2,
    arguments(known) {
      const pid = pidToRead(known)
      return pid === undefined ? NO_PROCESS : [pid]
    },
    read: ({ text }) => ({ score: parseOomScore(text) }),
  }),
  check('meminfo', { feature: 'memory', round: 2, arguments: appToDump, read: readMeminfo }),
  check('packageMeminfo', { feature: 'memory', round: 2, arguments: appToDump, read: readMeminfo }),
  check('gfxinfo', {
    feature: 'frames',
    round: 2,
    arguments: appToDump,
    read({ text }) {
      const [counters] = parseFrameCounters(text)
      return {
        ...fieldsOf(parseGfxinfo(text), 'pid', 'totalFrames', 'jankyFrames', 'missedVsync'),
        since: counters?.since,
        histogram: counters?.frames === 0 || Object.keys(counters?.histogram ?? {}),
      }
    },
  }),
  check('framestats', {
    feature: 'frames',
    round: 2,
    arguments: appToDump,
    relevantLines: /PROFILEDATA|,.*,.*,/,
    read({ text }, { sdk }) {
      if (parseGfxinfo(text)?.totalFrames === 0) return new NotChecked('The system UI has drawn no frame to read.')
      const frames = parseFramestats(text)
      return { frames, interval: isBefore(API.android12, sdk) || frames.at(-1)?.intervalNs }
    },
  }),
  check('vsyncPeriod', {
    feature: 'refreshRate',
    releases: { until: API.android15 },
    arguments: noArguments,
    read: ({ text }) => ({ refreshHz: parseRefreshHz(text) }),
  }),
  check('layers', {
    feature: 'surfaces',
    arguments: noArguments,
    read({ text }, known) {
      const names = parseLayerNames(text)
      // Of a window's layers, the one with its frames is made last.
      known.layer = names?.findLast((name) => /^(VRI-)?StatusBar(#\d+)?$/.test(name))
      return { names }
    },
  }),
  check('layerFrames', {
    feature: 'surfaces',
    round: 2,
    arguments: ({ layer }) => (layer ? [layer] : new NotChecked('No status bar was found to ask about.')),
    read: ({ text }) => ({ frames: parseLayerFrames(text)?.presentedMs }),
  }),
]
