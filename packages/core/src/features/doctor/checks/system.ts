import {
  API,
  kilobytesOf,
  parseBattery,
  parseBootHistory,
  parseClock,
  parseDf,
  parseProperties,
  parsePs,
  parseThermalStatus,
  parseUptimeMs,
} from '@droiddeck/android'
import { type Check, check, fieldsOf, NotChecked, noArguments, SYSTEM_UI } from '../check.ts'

const PROPERTIES = ['ro.build.version.sdk', 'ro.build.version.release', 'ro.build.fingerprint', 'ro.product.model']

export const SYSTEM_CHECKS: readonly Check[] = [
  check('properties', {
    feature: 'identity',
    arguments: noArguments,
    relevantLines: /ro\.(build|product)\./,
    read({ text }) {
      const properties = parseProperties(text)
      return Object.fromEntries(PROPERTIES.map((name) => [name, properties.get(name)]))
    },
  }),
  check('bootId', {
    feature: 'identity',
    arguments: noArguments,
    read: ({ text }) => ({ bootId: /^[\da-f-]{36}$/.test(text.trim()) }),
  }),
  check('bootCompleted', {
    feature: 'identity',
    arguments: noArguments,
    read: ({ text }) => ({ bootCompleted: text.trim() === '1' }),
  }),
  check('shellUid', {
    feature: 'identity',
    arguments: noArguments,
    read: ({ text }) => ({ uid: /^\d+$/.test(text.trim()) }),
  }),
  check('clock', {
    feature: 'clock',
    arguments: noArguments,
    // The parser takes an offset that it cannot read for UTC.
    read: ({ text }) => ({ time: parseClock(text)?.time, utcOffset: /,[+-]\d{4}$/.test(text.trim()) }),
  }),
  check('processes', {
    feature: 'processes',
    arguments: ({ sdk }) => [sdk],
    read({ text }, known) {
      const processes = parsePs(text)
      const systemServer = processes.find(({ name }) => name === 'system_server')
      known.systemServerPid = systemServer?.pid
      known.systemUiPid = processes.find(({ name }) => name === SYSTEM_UI)?.pid
      return { processes, ...fieldsOf(systemServer, 'pid', 'parentPid', 'uid', 'rssKb') }
    },
  }),
  check('realPath', {
    feature: 'folders',
    arguments: () => ['/sdcard'],
    read: ({ text }) => ({ path: /^\/\S+$/.test(text.trim()) }),
  }),
  check('listFolder', {
    feature: 'folders',
    arguments: () => ['/data/local/tmp'],
    // DroidDeck goes by its exit code alone.
    read: () => ({}),
  }),
  check('battery', {
    feature: 'battery',
    arguments: noArguments,
    read({ text }) {
      const battery = parseBattery(text)
      if (battery?.present === false) return new NotChecked('The device has no battery.')
      return fieldsOf(battery, 'levelPercent', 'status', 'health', 'temperatureC')
    },
  }),
  check('thermal', {
    feature: 'thermal',
    releases: { from: API.android10 },
    arguments: noArguments,
    read: ({ text }) => ({ status: parseThermalStatus(text) }),
  }),
  check('dataStorage', {
    feature: 'capacity',
    arguments: noArguments,
    read: ({ text }) => fieldsOf(parseDf(text)[0], 'totalKb', 'availableKb', 'usePercent'),
  }),
  check('uptimeAndMemory', {
    feature: 'capacity',
    arguments: noArguments,
    read: ({ text }) => ({
      uptimeMs: parseUptimeMs(text),
      totalKb: kilobytesOf(text, 'MemTotal'),
      availableKb: kilobytesOf(text, 'MemAvailable'),
    }),
  }),
  check('bootHistory', {
    feature: 'bootReasons',
    arguments: noArguments,
    read: ({ text }) =>
      text.trim() === '' ? new NotChecked('The device keeps no history of boots.') : { boots: parseBootHistory(text) },
  }),
]
